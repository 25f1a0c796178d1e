"""Tools for working with functions."""
# partial is defined in Go.
from __builtin__ import reduce

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__doc__")
WRAPPER_UPDATES = ("__dict__",)


def update_wrapper(wrapper, wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=WRAPPER_UPDATES):
    """Give wrapper the name, the docstring and the attributes of wrapped."""
    for name in assigned:
        setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    return wrapper


def wraps(wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=WRAPPER_UPDATES):
    """Return update_wrapper as a decorator."""
    return partial(update_wrapper, wrapped=wrapped, assigned=assigned, updated=updated)


def _derive(name, root):
    """Return the comparison called name, in terms of the one called root."""
    same_direction, same_strictness = name[2] == root[2], name[3] == root[3]

    def derived(self, other):
        holds = getattr(self, root)(other)
        if holds is NotImplemented:
            return holds
        if not same_direction:
            holds = not holds
            if not same_strictness:
                return holds
        return holds or self == other if name[3] == "e" else holds and self != other

    derived.__name__ = name
    return derived


def _not_equal(self, other):
    equal = self.__eq__(other)
    return equal if equal is NotImplemented else not equal


def total_ordering(cls):
    """Fill in the comparisons that a class with __eq__ and one ordering lacks."""
    orderings = {"__lt__", "__le__", "__gt__", "__ge__"}
    defined = set(dir(cls))
    if not orderings & defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in orderings - defined:
        setattr(cls, name, _derive(name, max(orderings & defined)))
    if "__ne__" not in defined:
        cls.__ne__ = _not_equal
    return cls


def cmp_to_key(mycmp):
    """Return a key function that orders as a function like cmp does."""

    def comparison(accept):
        return lambda self, other: accept(mycmp(self.obj, other.obj))

    class K(object):
        __slots__ = ["obj"]
        __lt__, __le__ = comparison(lambda n: n < 0), comparison(lambda n: n <= 0)
        __gt__, __ge__ = comparison(lambda n: n > 0), comparison(lambda n: n >= 0)
        __eq__, __ne__ = comparison(lambda n: n == 0), comparison(lambda n: n != 0)

        def __init__(self, obj, *args):
            self.obj = obj

        def __hash__(self):
            raise TypeError("hash not implemented")

    return K
