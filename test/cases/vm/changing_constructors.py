# Calling a class follows each change to its __new__, its __init__ and its metaclass.
def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1100):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")
import abc, traceback
class Meta(type): pass
class Base(metaclass=Meta):
    def __repr__(self): return f"{type(self).__name__}{vars(self)}"
class A(Base):
    def __new__(cls, x, y=0): x = y = None; return super().__new__(cls)
    def __init__(self, x, y=1): self.given = x, y
class B(A):
    def __init__(self, *args, **keywords): self.given = args, keywords
def make(cls, n=5): return cls(n), cls(n, y=n + 1), cls(n + 1, n)
hot(make, A); hot(make, B)
A.__new__ = lambda cls, *a, **k: object.__new__(B); hot(make, A)
A.__new__ = lambda cls, *a, **k: object.__new__(Base); hot(make, A)
A.__new__ = staticmethod(lambda cls, *a, **k: a); hot(make, A)
A.__new__ = classmethod(lambda *a, **k: len(a)); hot(make, A)
A.__new__ = staticmethod(lambda cls, x: x); hot(make, A)
def yields(cls, *a, **k): yield a
A.__new__ = staticmethod(yields); hot(lambda: [*map(list, make(A))])
def swaps(cls, *a, **k):
    cls.__init__ = lambda self, *a, **k: setattr(self, "late", a)
    return object.__new__(cls)
A.__new__ = staticmethod(swaps); hot(make, A)
A.__new__ = staticmethod(lambda cls, *a, **k: object.__new__(cls))
A.__init__ = lambda self, *a, **k: 1; hot(make, A)
del A.__init__; hot(make, A)
Meta.__new__ = property(lambda cls: lambda *a, **k: "from the metaclass"); hot(make, A); del Meta.__new__
Meta.__getattribute__ = lambda cls, name: lambda *a, **k: name; hot(make, A); del Meta.__getattribute__
Meta.__call__ = lambda cls, *a, **k: "called"; hot(make, A); del Meta.__call__; hot(make, A)
A.__abstractmethods__ = frozenset("f"); hot(make, A); A.__abstractmethods__ = frozenset()
class Calling(type):
    def __call__(cls, *a, **k): return "other metaclass"
A.__class__ = Calling; hot(make, A)

for base in Exception, OSError, dict, list, set, int, float, str, tuple, frozenset, property, abc.ABC:
    class Native(base):
        def __init__(self, x, y=0): self.given = x, y
    hot(lambda: (vars(Native("12")), getattr(Native("1"), "args", None)))
    hot(lambda: vars(Native("12", y=3)))
    Native.__init__ = lambda self, x: x; hot(lambda: Native("12"))
class Number(int):
    def __init__(self, x): self.by = "old"
class Meddler:
    def __int__(self): Number.__init__ = lambda self, x: setattr(self, "by", "new"); return 1
print([Number(x).by for x in [1] * 1100 + [Meddler()]][-2:])

class Fails:
    def __new__(cls, n): 1 / (n - 1100); return super().__new__(cls)
    def __init__(self, n): 1 / (n - 1101)
for n in range(1103):
    try: Fails(n)
    except ZeroDivisionError as e: print(n, [entry.name for entry in traceback.extract_tb(e.__traceback__)][1:])
class Endless:
    def __new__(cls): return cls()
class EndlessError(Exception):
    def __init__(self): EndlessError()
for cls in Endless, EndlessError, Endless:
    try: cls()
    except RecursionError: print("RecursionError")
