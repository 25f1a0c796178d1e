# coding: utf-8
# The special attributes of classic classes and instances.
class A:
    "doc"
    x = 1
class B(A): pass
class C: x = 2
b = B(); A.__dict__["late"] = 5
for line in r"""
B.__bases__[0] is A
B.__doc__
A.__dict__
B.__class__
b.late
setattr(B, "__bases__", (C,))
b.x
setattr(B, "__bases__", (object,))
setattr(C, "__bases__", (B,))
setattr(b, "__class__", A)
b.x
setattr(b, "__class__", int)
setattr(A, "__name__", "Z")
str(A)
delattr(A, "no")
delattr(b, "no")
dir(B)
isinstance(A, type)
isinstance(b, A)
super(A, b)
type(A)("N", (), {}).__module__
issubclass(B, (A, C))
isinstance(b, 3)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
