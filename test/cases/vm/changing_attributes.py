# super, static methods, descriptors and instance dicts follow changes made while they are hot.
def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1100):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")
class A:
    def f(self): return "A"
    @classmethod
    def g(cls): return cls.__name__
class B(A):
    def f(self): return "B", super().f()
    def read(self): return super().f
    @classmethod
    def g(cls): return "B", super().g()
class C(A):
    def f(self): return "C", super().f()
class D(B, C): pass
b, d = B(), D()
hot(lambda: (b.f(), d.f(), b.g(), D.g()))
for A.f in (lambda self: "new"), staticmethod(lambda: "static"), classmethod(repr), property(lambda self: str), dict, list, str.upper, globals, callable, len:
    hot(lambda: type(b.f()[1]))
for A.f in 1, 2, len, abs, 3, property(lambda self: self.absent): hot(b.read)
del A.f; hot(b.f); A.f = lambda self: "back"; hot(d.f)
d.__class__ = B; hot(d.f); B.__bases__ = (C,); hot(d.f)
hot(B.f, A()); hot(B.f, 5); hot(B.f, B)
class Pretender: __class__ = B
hot(B.f, Pretender())
def explicit(after, self): return super(after, self).f()
for after in B, C, A, D, 5, B: hot(explicit, after, b)
super = lambda *a: A(); hot(b.f); del super; hot(b.f)
B.f.__closure__[0].cell_contents = C; hot(b.f)

class S: f = staticmethod(lambda: 1)
class T(S): pass
s = T()
def static(): return S.f(), T.f(), s.f()
hot(static); vars(S)["f"].__init__(lambda: 2); hot(static)
S.f = staticmethod(int); hot(static); T.f = staticmethod(str); hot(static); s.f = list; hot(static)
class Wrapping(staticmethod):
    def __get__(self, instance, owner): return dict
S.f = Wrapping(int); hot(static)

class Field:
    def __get__(self, instance, owner): return "field"
class Other:
    def __get__(self, instance, owner): return "other"
    def __set__(self, instance, value): vars(instance)["x"] = "set by other"
class Record: pass
def by_name(r): setattr(r, "x", 1); object.__setattr__(r, "y", 2); return getattr(r, "x"), hasattr(r, "z"), dict(vars(r))
def by_dot(r): r.x = 3; return r.x, r.y
def both(r): hot(by_name, r); hot(by_dot, r)
r, turned = Record(), Record(); turned.__dict__ = {"y": 0, "x": 0}
both(r); both(turned); r.__dict__ = {"z": 0}; both(r); vars(r).clear(); both(r)
Record.x = field = Field(); both(r)
Field.__delete__ = lambda *a: None; both(r)
Field.__set__ = lambda *a: None; both(r)
Field.__get__ = lambda *a: "replaced"; both(r)
field.__class__ = Other; both(r)
del Other.__get__; both(r); del Record.x
Record.y = property(lambda self: "read only"); both(r); del Record.y
Record.__getattribute__ = lambda self, name: {} if name == "__dict__" else name; both(r); del Record.__getattribute__
Record.__setattr__ = lambda self, name, v: None; vars(r)["x"] = "kept"; both(r); del Record.__setattr__
class Ignored(dict):
    def __getitem__(self, key): return "never"
    def __setitem__(self, key, value): pass
r.__dict__ = Ignored(); both(r)
def function(): pass
both(function); both(ValueError()); both(Record)
