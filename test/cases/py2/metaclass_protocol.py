# coding: utf-8
# What a metaclass is given, and what it can do.
class Meta(type):
    def __new__(meta, name, bases, ns): print "new", name, bases, ns.keys(); return type.__new__(meta, name, bases, ns)
    def __call__(cls, *a): print "call"; return type.__call__(cls, *a)
    def __instancecheck__(cls, x): return x == 1
    def __prepare__(*a): print "never"
    def __len__(cls): return 2
    def mro(cls): return [cls, object]
class A:
    __metaclass__ = Meta
    zeta = alpha = mid = __private = 1
def make(meta):
    class C: __metaclass__ = meta
    return C
def refuse(*a): raise TypeError("mine")
for line in r"""
type(A())
isinstance(1, A)
len(A)
A.__bases__
vars(A).keys()
make(lambda *a: a[:2])
make(1)
make(lambda: 0)
make(refuse)
make(int)
A.mro
type(vars(A))
vars(A).has_key("mid")
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
