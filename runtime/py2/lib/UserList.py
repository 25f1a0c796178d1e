"""A class from which to derive lists."""
import operator as _operator
from collections import MutableSequence as _MutableSequence
from UserDict import _of_data


def _comparison(name):
    def method(self, other):
        return holds(self.data, other.data if isinstance(other, UserList) else other)

    holds, method.__name__ = getattr(_operator, name), name
    return method


def _as_list(items):
    if isinstance(items, UserList):
        return items.data
    return items if isinstance(items, list) else list(items)


class UserList(_MutableSequence):
    """A wrapper of the list in its attribute data."""

    __hash__ = None

    def __init__(self, initlist=None):
        self.data = [] if initlist is None else list(_as_list(initlist))

    __repr__, __len__, __contains__ = map(_of_data, ["__repr__", "__len__", "__contains__"])
    __getitem__, __setitem__ = map(_of_data, ["__getitem__", "__setitem__"])
    __delitem__, __delslice__ = map(_of_data, ["__delitem__", "__delslice__"])
    append, insert, pop, remove = map(_of_data, "append insert pop remove".split())
    count, index, reverse = map(_of_data, "count index reverse".split())
    __lt__, __le__, __eq__ = map(_comparison, ["__lt__", "__le__", "__eq__"])
    __gt__, __ge__, __ne__ = map(_comparison, ["__gt__", "__ge__", "__ne__"])

    def __cmp__(self, other):
        return cmp(self.data, other.data if isinstance(other, UserList) else other)

    def __getslice__(self, i, j):
        return self.__class__(self.data.__getslice__(i, j))

    def __setslice__(self, i, j, other):
        self.data.__setslice__(i, j, _as_list(other))

    def __add__(self, other):
        return self.__class__(self.data + _as_list(other))

    def __radd__(self, other):
        return self.__class__(_as_list(other) + self.data)

    def __iadd__(self, other):
        self.data += _as_list(other)
        return self

    def __mul__(self, n):
        return self.__class__(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n):
        self.data *= n
        return self

    def sort(self, *args, **kwds):
        self.data.sort(*args, **kwds)

    def extend(self, other):
        self.data.extend(_as_list(other))
