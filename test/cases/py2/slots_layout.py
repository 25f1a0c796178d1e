# coding: utf-8
# __slots__, and the sizes of instances.
import sys
class P(object): __slots__ = "x", "y"
class Q(P): pass
class Old: __slots__ = "x",
class T(tuple): pass
class I(int): __slots__ = "x",
class E(object): pass
sizes = lambda c: (c.__basicsize__, c.__dictoffset__, c.__weakrefoffset__)
for line in r"""
setattr(P(), "z", 1)
P().x
setattr(Old(), "z", 1)
sizes(P)
sizes(Q)
sizes(T)
sizes(I)
sizes(E)
type("L", (long,), {"__slots__": "x"})
type("C", (object,), {"__slots__": "x", "x": 1}).x
type("C", (int, str), {})
type("C", (bool,), {})
map(sys.getsizeof, [P(), E(), Old(), Old, "abc", u"abc", (1,), [], [1], {}, set(), 1.0, 2 ** 40L, None, E, int])
setattr(E(), "__class__", P)
setattr(1, "__class__", E)
setattr(int, "x", 1)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
