# coding: utf-8
# Generators and iterators have next.
def gen():
    try:
        got = yield 1
        yield got
    except KeyError: yield "caught"
    finally: print "closed"
def stops():
    yield 1
    raise StopIteration
class Seq:
    def __getitem__(self, i): return "ab"[i]
    def __len__(self): return 2
g, h = gen(), gen()
for line in r"""
g.next()
g.send(5)
g.close()
g.next()
next(h)
h.throw(KeyError, "k")
list(h)
g.__next__
g.gi_running
g.throw(1)
list(stops())
list(Seq())
list(reversed(Seq()))
"a" in Seq()
type(iter([]))
type(iter(""))
next([])
zip("ab", Seq())
map(None, [1], "ab")
filter(None, (0, 1))
filter(str.isupper, "aB")
reduce(max, [])
list(enumerate("a", 5))
xrange(1, 10, 4)
list(reversed(xrange(3)))
2 in xrange(3)
zip(1)
reversed({})
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
