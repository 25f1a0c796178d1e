# Inline caches follow every change that could alter what they remember.
import builtins
class A:
    shared = 1
    def __init__(self): self.own = 2
    def method(self): return "A"
class B(A):
    def method(self): return "B" + super().method()
class Other:
    def method(self): return "Other"
class Plain: pass
def read(x): return x.shared, x.own, x.method(), type(x).shared, B().own, len("ab")
def write(x): x.own = 5; return x.own
def run(label):
    try: results = [(read(x), write(x)) for _ in range(1100)]
    except Exception as e: results = [e]
    print(label, results[-1])
x = B(); run("start")
A.shared = 10; run("class attribute")
x.shared = 11; run("shadowed"); del x.shared; run("in a dict")
x = B(); A.method = lambda self: "new"; run("method replaced")
A.own = property(lambda self: "property", lambda self, v: None); run("data descriptor"); del A.own
A.shared = Plain(); Plain.__repr__ = lambda self: "plain"; x = B(); x.shared = "mine"; run("plain")
Plain.__get__ = lambda *a: "got"; run("gains __get__")
Plain.__set__ = lambda *a: None; run("gains __set__")
A.shared = 1; B.__init__ = lambda self: setattr(self, "own", 3); run("__init__ replaced")
B.__new__ = lambda cls: A(); run("__new__ added")
B.__getattribute__ = lambda self, name: lambda: name; print(x.method()); del B.__getattribute__
B.__setattr__ = lambda self, name, v: None; x.__dict__["own"] = 8; run("__setattr__"); del B.__setattr__
len = lambda s: "global"; run("global shadows builtin"); del len; run("builtin again")
real = builtins.len; builtins.len = lambda s: "patched"; run("builtin replaced"); builtins.len = real
class Middle(A):
    def method(self): return "Middle"
B.__bases__ = (Middle,); run("bases replaced")
def function(a=1): return a
def call(): return [function() for _ in range(1100)][-1]
print(call()); function.__defaults__ = (2,); print(call()); function.__code__ = (lambda a, b=0: "swapped").__code__
function.__defaults__ = (1, 2); print(call())
class Wide:
    def __init__(self): self.a, self.b, self.c = 1, 2, 3
for name in "abcabc":
    w = Wide(); delattr(w, name); w.d = 4; setattr(w, name, 5)
    print(w.a, w.b, w.c, w.d, vars(w))
print([c.__name__ for c in object.__subclasses__()[:8]], type(None) in object.__subclasses__())
