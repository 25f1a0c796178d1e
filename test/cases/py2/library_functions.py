# coding: utf-8
# functools, itertools and operator.
import functools, itertools as it, operator as op
@functools.total_ordering
class V(object):
    def __init__(self, n): self.n = n
    def __eq__(self, o): return self.n == o.n
    def __lt__(self, o): return self.n < o.n
def f(): "doc"
for line in r"""
V(1) <= V(1)
V(1) > V(1)
V(2) >= V(1)
V(1) != V(1)
functools.wraps(f)(lambda: 0).__name__
functools.partial(pow, 2)(3)
functools.reduce(op.div, [9, 2])
sorted([1, 2], key=functools.cmp_to_key(lambda a, b: b - a))
list(it.izip("ab", it.count()))
list(it.imap(None, "a", "b"))
list(it.ifilterfalse(None, [0, 1]))
list(it.izip_longest("a", "bc"))
it.chain("a").next()
it.izip
it.tee("a")[1].next()
it.accumulate
it.count(2)
op.getslice("abc", 1, 2)
op.__add__(1, 2)
op.itemgetter(1)("ab")
op.truediv(1, 2)
op.matmul
op.index(2L)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
