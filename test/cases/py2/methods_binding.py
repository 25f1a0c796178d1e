# coding: utf-8
# Bound and unbound methods, class methods and static methods.
import types
class A:
    def m(self): "doc"
    c = classmethod(lambda cls: cls.__name__)
    s = staticmethod(lambda: 1)
    def __repr__(self): return "a"
class B(A): pass
class N(object):
    def m(self): return __class__
    def __repr__(self): return "n"
a = A(); B.again = A.m
for line in r"""
B.m
a.m
B().again
B.c()
B.c.im_class
a.s()
a.m == a.m
a.m == A().m
A.m == B.m
a.m.__doc__
a.m.__name__
A.m(1)
A.m(self=a)
vars(A)["m"].__get__(a)
vars(A)["m"].__get__(None, B)
types.MethodType(len, "ab")()
N().m()
N.m.__self__
vars(A)["s"]()
str.upper
str.upper()
str.upper(1)
int.__add__
len(set([a.m, a.m]))
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
