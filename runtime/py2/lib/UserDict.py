"""Classic classes from which to derive mappings."""
import _abcoll


def _of_data(name):
    def method(self, *args):
        return getattr(self.data, name)(*args)

    method.__name__ = name
    return method


class UserDict:
    """A wrapper of the dict in its attribute data."""

    __hash__ = None

    def __init__(*args, **kwargs):
        self = args[0]
        self.data = {}
        source = args[1] if args[1:] else kwargs.pop("dict", None)
        if source is not None:
            self.update(source)
        if kwargs:
            self.update(kwargs)

    __repr__, __len__, __contains__ = map(_of_data, ["__repr__", "__len__", "__contains__"])
    __setitem__, __delitem__ = map(_of_data, ["__setitem__", "__delitem__"])
    keys, values, items, has_key = map(_of_data, "keys values items has_key".split())
    iterkeys, itervalues, iteritems = map(_of_data, "iterkeys itervalues iteritems".split())
    clear, pop, popitem = map(_of_data, "clear pop popitem".split())

    def __cmp__(self, dict):
        return cmp(self.data, dict.data if isinstance(dict, UserDict) else dict)

    def __getitem__(self, key):
        if key not in self.data and hasattr(self.__class__, "__missing__"):
            return self.__class__.__missing__(self, key)
        return self.data[key]

    def copy(self):
        if self.__class__ is UserDict:
            return UserDict(self.data.copy())
        from copy import copy

        twin = copy(self)
        twin.data = {}
        twin.update(self)
        return twin

    def update(*args, **kwargs):
        self = args[0]
        source = args[1] if args[1:] else kwargs.pop("dict", None)
        if isinstance(source, UserDict):
            self.data.update(source.data)
        elif hasattr(source, "items") and not isinstance(source, dict):
            for key, value in source.items():
                self[key] = value
        elif source is not None:
            self.data.update(source)
        if kwargs:
            self.data.update(kwargs)

    def get(self, key, failobj=None):
        return self[key] if key in self else failobj

    def setdefault(self, key, failobj=None):
        if key not in self:
            self[key] = failobj
        return self[key]

    @classmethod
    def fromkeys(cls, iterable, value=None):
        made = cls()
        for key in iterable:
            made[key] = value
        return made


class IterableUserDict(UserDict):
    __iter__ = _of_data("__iter__")


_abcoll.MutableMapping.register(IterableUserDict)
_ABSENT = _abcoll._ABSENT


class DictMixin:
    """All of a mapping, given __getitem__, __setitem__, __delitem__ and keys."""

    def __iter__(self):
        return (key for key in self.keys())

    def __len__(self):
        return len(self.keys())

    def __contains__(self, key):
        return self.has_key(key)

    def __repr__(self):
        return repr(dict(self.iteritems()))

    def __cmp__(self, other):
        if other is None:
            return 1
        theirs = dict(other.iteritems()) if isinstance(other, DictMixin) else other
        return cmp(dict(self.iteritems()), theirs)

    def has_key(self, key):
        return _abcoll._look_up(self, key) is not _ABSENT

    def get(self, key, default=None):
        return _abcoll._look_up(self, key, default)

    def iterkeys(self):
        return self.__iter__()

    def iteritems(self):
        return ((key, self[key]) for key in self)

    def itervalues(self):
        return (value for _, value in self.iteritems())

    def values(self):
        return [value for _, value in self.iteritems()]

    def items(self):
        return list(self.iteritems())

    def clear(self):
        for key in self.keys():
            del self[key]

    def setdefault(self, key, default=None):
        value = _abcoll._look_up(self, key)
        if value is _ABSENT:
            value = self[key] = default
        return value

    def pop(self, key, default=_ABSENT):
        value = self[key] if default is _ABSENT else _abcoll._look_up(self, key)
        if value is _ABSENT:
            return default
        del self[key]
        return value

    def popitem(self):
        for key, value in self.iteritems():
            del self[key]
            return key, value
        raise KeyError("container is empty")

    def update(self, other=None, **kwargs):
        if hasattr(other, "iteritems"):
            other = other.iteritems()
        elif hasattr(other, "keys"):
            other = ((key, mapping[key]) for mapping in [other] for key in mapping.keys())
        for key, value in () if other is None else other:
            self[key] = value
        if kwargs:
            self.update(kwargs)
