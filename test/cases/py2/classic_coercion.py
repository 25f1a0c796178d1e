# coding: utf-8
# __coerce__ runs before a classic instance's operators.
class Feet:
    def __init__(self, n): self.n = n
    def __coerce__(self, other):
        print "coerce", type(other).__name__
        if isinstance(other, int): return self.n, other
class Same:
    def __coerce__(self, other): return self, "coerced"
    def __add__(self, other): return other
    def __rsub__(self, other): return other
class New(object):
    def __coerce__(self, other): return 1, 1
for line in r"""
Feet(3) + 4
4 - Feet(3)
Feet(3) * "a"
Feet(3) < 4
divmod(Feet(7), 2)
Same() + 1
1 - Same()
New() + 1
New() == 5
coerce(1, 2.0)
coerce(1, 2L)
coerce(1, 1j)
coerce("a", 1)
coerce(Feet(1), 2)
coerce(New(), 4)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
