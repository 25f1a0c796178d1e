# coding: utf-8
# __new__, __init__ and super.
class A(object):
    def __new__(cls, *a): return object.__new__(cls, *a)
    def __init__(self, *a): super(A, self).__init__(*a)
class B(object): pass
class C(object):
    def __init__(self, x): super(C, self).__init__(x)
class Old:
    def __new__(cls): print "never"
    def __init__(self): return 1
class Mix(Old, B):
    def __init__(self): pass
    def __init_subclass__(cls): print "never"
class Sub(Mix): __qualname__ = "q"
class S(unicode):
    def __new__(cls, s): return unicode.__new__(cls, s.upper())
for line in r"""
type(A(1))
B(1)
object(1)
C(1)
Old()
super()
super(B, 1)
super(B, B()).nothing
super(B, B())
Mix.__base__
Sub
vars(Sub)["__qualname__"]
S("a")
type(S("a")[:])
type(None)()
object.__new__(int)
dir(object)
dir(B)
B[0]
B()[0]
B()["a"]
type[int]
setattr(B, "__doc__", "")
setattr(B, "__mro__", ())
delattr(B, "x")
type(1, 2)
B.__subclasses__()
type("X", (B, B), {})
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
