"""The abstract base classes that collections offers."""
from _refusals import refuse
from abc import ABCMeta, abstractmethod
from itertools import chain, count

__all__ = """Hashable Iterable Iterator Sized Container Callable Set MutableSet Mapping
MutableMapping MappingView KeysView ItemsView ValuesView Sequence MutableSequence""".split()


def _defines(cls, name):
    if hasattr(cls, "__mro__"):
        return any(name in vars(ancestor) for ancestor in cls.__mro__)
    return hasattr(cls, name)


def _by_methods(owner, *names):
    """Return the hook of a class that only asks for these methods."""

    def __subclasshook__(cls, C):
        if cls is globals()[owner] and all(_defines(C, name) for name in names):
            return True
        return NotImplemented

    return classmethod(__subclasshook__)


class Hashable:
    __metaclass__ = ABCMeta

    @abstractmethod
    def __hash__(self):
        return 0

    @classmethod
    def __subclasshook__(cls, C):
        if cls is not Hashable:
            return NotImplemented
        if hasattr(C, "__mro__"):
            method = next((vars(c)["__hash__"] for c in C.__mro__ if "__hash__" in vars(c)), None)
        else:
            method = getattr(C, "__hash__", None)
        return True if method else NotImplemented


class Iterable:
    __metaclass__ = ABCMeta
    __subclasshook__ = _by_methods("Iterable", "__iter__")

    @abstractmethod
    def __iter__(self):
        return (item for item in ())


class Iterator(Iterable):
    __subclasshook__ = _by_methods("Iterator", "next", "__iter__")

    @abstractmethod
    def next(self):
        raise StopIteration

    def __iter__(self):
        return self


class Sized:
    __metaclass__ = ABCMeta
    __subclasshook__ = _by_methods("Sized", "__len__")

    @abstractmethod
    def __len__(self):
        return 0


class Container:
    __metaclass__ = ABCMeta
    __subclasshook__ = _by_methods("Container", "__contains__")

    @abstractmethod
    def __contains__(self, x):
        return False


class Callable:
    __metaclass__ = ABCMeta
    __subclasshook__ = _by_methods("Callable", "__call__")

    @abstractmethod
    def __call__(self, *args, **kwds):
        return False


def _operator(name, operand, apply):
    """Return a special method that declines whatever is not an instance of operand()."""

    def method(self, other):
        return apply(self, other) if isinstance(other, operand()) else NotImplemented

    method.__name__ = name
    return method


def _comparison(name, holds):
    return _operator(name, lambda: Set, holds)


def _algebra(name, items):
    return _operator(name, lambda: Iterable, lambda s, other: s._from_iterable(items(s, other)))


def _as_set(model, items):
    return items if isinstance(items, Set) else model._from_iterable(items)


def _is_within(part, whole):
    return len(part) <= len(whole) and all(item in whole for item in part)


def _without(items, unwanted):
    return (item for item in items if item not in unwanted)


def _in_one(a, b):
    return (a - b) | (b - a)


class Set(Sized, Iterable, Container):
    """A set, given __contains__, __iter__ and __len__."""

    __hash__ = None
    __le__ = _comparison("__le__", _is_within)
    __ge__ = _comparison("__ge__", lambda a, b: _is_within(b, a))
    __lt__ = _comparison("__lt__", lambda a, b: len(a) < len(b) and a.__le__(b))
    __gt__ = _comparison("__gt__", lambda a, b: len(a) > len(b) and a.__ge__(b))
    __eq__ = _comparison("__eq__", lambda a, b: len(a) == len(b) and a.__le__(b))
    __and__ = __rand__ = _algebra("__and__", lambda a, b: (item for item in b if item in a))
    __or__ = __ror__ = _algebra("__or__", lambda a, b: (item for item in chain(a, b)))
    __sub__ = _algebra("__sub__", lambda a, b: _without(a, _as_set(a, b)))
    __rsub__ = _algebra("__rsub__", lambda a, b: _without(_as_set(a, b), a))
    __xor__ = __rxor__ = _operator(
        "__xor__", lambda: Iterable, lambda a, b: _in_one(a, _as_set(a, b))
    )

    def __ne__(self, other):
        return not self == other

    @classmethod
    def _from_iterable(cls, it):
        return cls(it)

    def isdisjoint(self, other):
        return not any(item in self for item in other)

    def _hash(self):
        refuse("Set._hash")


class MutableSet(Set):
    """A set that can change, given add and discard too."""

    @abstractmethod
    def add(self, value):
        raise NotImplementedError

    @abstractmethod
    def discard(self, value):
        raise NotImplementedError

    def remove(self, value):
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self):
        for first in self:
            self.discard(first)
            return first
        raise KeyError

    def clear(self):
        _drain(self.pop)

    def __ior__(self, it):
        map(self.add, it)
        return self

    def __iand__(self, it):
        map(self.discard, self - it)
        return self

    def __isub__(self, it):
        map(self.discard, list(it) if it is self else it)
        return self

    def __ixor__(self, it):
        for item in list(it) if it is self else _as_set(self, it):
            (self.discard if item in self else self.add)(item)
        return self


def _drain(pop):
    while True:
        try:
            pop()
        except KeyError:
            return


_ABSENT = object()


def _look_up(mapping, key, default=_ABSENT):
    try:
        return mapping[key]
    except KeyError:
        return default


class Mapping(Sized, Iterable, Container):
    """A mapping, given __getitem__, __iter__ and __len__."""

    __hash__ = None
    __eq__ = _operator("__eq__", lambda: Mapping, lambda a, b: dict(a.items()) == dict(b.items()))

    def __ne__(self, other):
        return not self == other

    @abstractmethod
    def __getitem__(self, key):
        raise KeyError

    def __contains__(self, key):
        return _look_up(self, key) is not _ABSENT

    def get(self, key, default=None):
        return _look_up(self, key, default)

    def iterkeys(self):
        return iter(self)

    def itervalues(self):
        return (self[key] for key in self)

    def iteritems(self):
        return ((key, self[key]) for key in self)

    def keys(self):
        return list(self)

    def values(self):
        return [self[key] for key in self]

    def items(self):
        return [(key, self[key]) for key in self]


class MappingView(Sized):
    def __init__(self, mapping):
        self._mapping = mapping

    def __len__(self):
        return len(self._mapping)

    def __repr__(self):
        return "%s(%r)" % (self.__class__.__name__, self._mapping)


class KeysView(MappingView, Set):
    _from_iterable = classmethod(lambda cls, it: set(it))

    def __contains__(self, key):
        return key in self._mapping

    def __iter__(self):
        return (key for key in self._mapping)


class ItemsView(MappingView, Set):
    _from_iterable = classmethod(lambda cls, it: set(it))

    def __contains__(self, item):
        key, value = item
        found = _look_up(self._mapping, key)
        return found is not _ABSENT and found == value

    def __iter__(self):
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView):
    def __contains__(self, value):
        return any(value == other for other in self)

    def __iter__(self):
        return (self._mapping[key] for key in self._mapping)


def _only_source(args, complaint):
    """Return self and the one positional argument after it. Any name is then free to be a keyword."""
    if len(args) > 2:
        raise TypeError("%sexpected at most 1 arguments, got %d" % (complaint, len(args) - 1))
    return (args + ((),))[:2]


class MutableMapping(Mapping):
    """A mapping that can change, given __setitem__ and __delitem__ too."""

    __marker = _ABSENT

    @abstractmethod
    def __setitem__(self, key, value):
        raise KeyError

    @abstractmethod
    def __delitem__(self, key):
        raise KeyError

    def pop(self, key, default=__marker):
        found = self[key] if default is _ABSENT else _look_up(self, key)
        if found is _ABSENT:
            return default
        del self[key]
        return found

    def popitem(self):
        for first in self:
            item = first, self[first]
            del self[first]
            return item
        raise KeyError

    def clear(self):
        _drain(self.popitem)

    def setdefault(self, key, default=None):
        found = _look_up(self, key)
        if found is _ABSENT:
            found = self[key] = default
        return found

    def update(*args, **kwds):
        self, source = _only_source(args, "update ")
        pairs = source
        if isinstance(source, Mapping) or hasattr(source, "keys"):
            keys = source if isinstance(source, Mapping) else source.keys()
            pairs = ((key, source[key]) for key in keys)
        for key, value in chain(pairs, kwds.items()):
            self[key] = value


class Sequence(Sized, Iterable, Container):
    """A sequence, given __getitem__ and __len__."""

    @abstractmethod
    def __getitem__(self, index):
        raise IndexError

    def __iter__(self):
        for index in count():
            try:
                yield self[index]
            except IndexError:
                break

    def __reversed__(self):
        for index in xrange(len(self) - 1, -1, -1):
            yield self[index]

    def __contains__(self, value):
        return any(item == value for item in self)

    def count(self, value):
        return len([item for item in self if item == value])

    def index(self, value):
        for position in (i for i, item in enumerate(self) if item == value):
            return position
        raise ValueError


class MutableSequence(Sequence):
    """A sequence that can change, given __setitem__, __delitem__ and insert too."""

    @abstractmethod
    def __setitem__(self, index, value):
        raise IndexError

    @abstractmethod
    def __delitem__(self, index):
        raise IndexError

    @abstractmethod
    def insert(self, index, value):
        raise IndexError

    def append(self, value):
        self.insert(len(self), value)

    def extend(self, values):
        map(self.append, values)

    def __iadd__(self, values):
        self.extend(values)
        return self

    def pop(self, index=-1):
        item = self[index]
        del self[index]
        return item

    def remove(self, value):
        del self[self.index(value)]

    def reverse(self):
        last = len(self) - 1
        for low in xrange((last + 1) // 2):
            self[low], self[last - low] = self[last - low], self[low]


for _abstract, _concrete in (
    (Iterable, [str]),
    (Set, [frozenset]),
    (MutableSet, [set]),
    (MutableMapping, [dict]),
    (Sequence, [tuple, basestring, buffer, xrange]),
    (MutableSequence, [list]),
):
    map(_abstract.register, _concrete)
