# coding: utf-8
# The features of __future__.
from __future__ import division, print_function, unicode_literals
print(1 / 2, "a", b"b", type(""), sep="|", end="!\n")
exec "print(3 / 2, repr('x'))"
def f(): "doc"
print(repr(f.__doc__), division, eval(compile(b"1 / 2", "s", "eval", 0, True)))
print(*"ab", **{b"sep": "-"})
