# coding: utf-8
# Dicts in 2.7's order, with its methods.
def named(**k): return k
class K(object):
    def __init__(self, **k): self.k = k
d = {"one": 1, "two": 2, "three": 3, "four": 4}
class M(dict):
    def __missing__(self, key): return key
for line in r"""
d
d.keys()
d.items()
list(d.itervalues())
type(d.iterkeys())
d.has_key("x")
named(a=1, i=2, q=3, y=4)
K(a=1, i=2, q=3, y=4).k
dict(a=1, i=2, q=3)
named(**d)
named(a=1, i=2, **d)
d.popitem()
d.pop("x")
d | d
M()[3]
{x: x for x in "hello"}
[d.pop(k) for k in d]
vars(K).keys()
dict.fromkeys("abc")
set("hello")
frozenset([1]) | {2}
{1}.remove(2)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
