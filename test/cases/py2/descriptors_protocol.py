# coding: utf-8
# Descriptors work fully only in new-style classes.
class D(object):
    def __get__(self, obj, cls): return "get", obj is None, cls.__name__
    def __set__(self, obj, v): print "set"
    def __set_name__(self, *a): print "never"
class OldD:
    def __get__(self, *a): return "never"
class Old:
    d, p = D(), property(lambda self: 1)
class New(object):
    d, p, o = D(), property(lambda self: 1), OldD()
o, n = Old(), New()
for line in r"""
o.d
Old.d
setattr(o, "d", 5)
o.d
setattr(o, "p", 5)
o.p
setattr(n, "d", 5)
n.d
setattr(n, "p", 5)
delattr(n, "p")
delattr(n, "d")
type(n.o)
property().__get__(n)
type(vars(New)["__dict__"])
vars(New)["__weakref__"]
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
