# Attributes and operators are made hot, and then their classes are changed.
import abc, gc, sys, weakref
HOT = 3000
def attempt(f, *args):
    try: return f(*args)
    except Exception as e: return f"{type(e).__name__}: {e}"
def fresh():
    class Base:
        shared = "shared"
        def __init__(self, x=1): self.x = x
        def __repr__(self): return f"<{type(self).__name__}>"
        def method(self, a=0): return "method", a
        @property
        def prop(self): return "prop"
        @prop.setter
        def prop(self, value): self.x = value
        @classmethod
        def made(cls): return cls.__name__
        @staticmethod
        def static(): return "static"
        def __add__(self, other): return "add"
        def __lt__(self, other): return "lt"
        def __eq__(self, other): return True
        def __hash__(self): return 1
        def __getitem__(self, key): return [1, 2][key]
        def __len__(self): return 2
        def __call__(self): return "call"
        def __neg__(self): return "neg"
        def __enter__(self): return "enter"
        def __exit__(self, *args): pass
    class Middle(Base): pass
    class Leaf(Middle):
        def method(self, a=0): return super().method(a)
    return Base, Middle, Leaf
USES = """o.x; o.shared; o.method(); o.method(a=1); o.prop; store(o); o.made(); o.static(); C.shared; C.made(); C.static(); C(); C(x=2).x
o + o; 1 + o; augment(o); o < o; o > o; o == 1; o != 1; o in [0]; o[0]; len(o); bool(o); not o; o(); -o; [i for i in o]; 2 in o; {o: 1}.get(o); enter(o)
isinstance(o, B); issubclass(C, B); type(o) is C; getattr(o, 'x', 0); hasattr(o, 'y'); f'{o}'; match(o, B)""".replace("\n", "; ").split("; ")
HELPERS = """
def store(o): o.prop = 1; o.x = 1; return o.x
def augment(o): o += 1; return o
def enter(o):
    with o as entered: return entered
def match(o, B):
    match o:
        case B(x=1): return "matched"
"""
class Data:
    def __get__(self, obj, owner): return "data"
    def __set__(self, obj, value): pass
class NonData:
    def __get__(self, obj, owner): return "non-data"
CHANGES = """B.shared = 2
M.shared = M.x = M.prop = 3
del B.shared, B.method, B.prop, B.__add__, B.__len__, B.__call__
B.x = Data(); B.shared = NonData()
B.x = d = NonData(); [use(o, C, B) for use in uses[:2] * 20]; type(d).__set__ = Data.__set__
B.shared = d = Data(); [use(o, C, B) for use in uses[:2] * 20]; del Data.__get__; Data.__repr__ = lambda self: 'bare'
o.method = o.made = o.static = lambda a=0: 'own'
o.__dict__['prop'] = o.__dict__['shared'] = o.__dict__['y'] = 4
o.__dict__ = {'x': 5}
del o.x
B.prop.fget.__code__ = (lambda self: 'recoded').__code__
B.prop.__init__(lambda self: 'again')
B.__dict__['static'].__init__(lambda: 'again'); B.__dict__['made'].__init__(lambda cls: 'again')
B.method.__defaults__ = C.method.__defaults__ = B.__init__.__defaults__ = (6,)
M.method = staticmethod(lambda a: 'static now'); M.made = B.__dict__['static']
M.__add__ = M.__lt__ = M.__eq__ = lambda a, b: NotImplemented
M.__radd__ = M.__iadd__ = M.__gt__ = M.__ne__ = M.__contains__ = lambda a, b: 0
B.__add__.__code__ = B.__getitem__.__code__ = B.__eq__.__code__ = (lambda: 0).__code__
M.__len__ = lambda self: 0; M.__hash__ = None; M.__iter__ = lambda self: iter('i')
M.__bool__ = M.__len__ = M.__format__ = M.__init__ = lambda *args, **named: -1
M.__getattribute__ = lambda self, name: name
M.__getattr__ = lambda self, name: name; M.__setattr__ = lambda *args: None; del B.prop
M.__new__ = lambda cls, x=0: 7
C.__abstractmethods__ = frozenset('m')
M.__enter__ = M.__neg__ = M.__call__ = classmethod(lambda cls: cls.__name__)
o.__class__ = M
o.__class__ = type('Stranger', (), {'x': property(lambda self: 8), '__repr__': B.__repr__})
C.__bases__ = (type('Other', (B,), {'shared': 9, 'method': lambda self, a: 'other', '__neg__': lambda self: 9}),)
C.__bases__ = (fresh()[1],)
C.__name__ = 'Renamed'""".split("\n")
for change in CHANGES:
    B, M, C = fresh()
    names = {"fresh": fresh, "B": B, "M": M, "C": C, "o": C(),
             "Data": type("Data", (), dict(__get__=Data.__get__, __set__=Data.__set__)), "NonData": type("NonData", (), dict(__get__=NonData.__get__))}
    exec(HELPERS, names)
    o, uses = names["o"], [eval("lambda o, C, B: " + use, names) for use in USES]
    for use in uses:
        for _ in range(1100): attempt(use, o, C, B)
    before = [repr(attempt(use, o, C, B)) for use in uses]
    exec(change, names | {"uses": uses})
    after = [[repr(attempt(use, o, C, B)) for _ in range(12)] for use in uses]
    print(change)
    for use, old, new in zip(USES, before, after):
        if set(new) != {old}: print("   ", use, "->", *dict.fromkeys(new))

print("-- checks of types")
class Meta(type): pass
class Kind(metaclass=Meta): pass
class Shape(abc.ABC): pass
class Liar: pass
def checks(o): return isinstance(o, Kind), isinstance(o, Shape), isinstance(o, (int, Kind)), Kind.__name__, type(Kind()).__name__
for _ in range(HOT): result = checks(Liar())
print(result); Shape.register(Liar); print(checks(Liar()))
Meta.__instancecheck__ = lambda cls, o: True; Meta.__call__ = lambda cls: 0; print(checks(Liar()))
del Meta.__instancecheck__, Meta.__call__
for _ in range(HOT): checks(Liar())
Kind.__class__ = type("Loud", (Meta,), {"__name__": property(lambda cls: "loud"), "__call__": lambda cls: ""}); print(checks(Liar()))
class Pretender: __class__ = property(lambda self: Kind)
print(checks(Pretender()))

print("-- lifetimes")
ended = []
class Mortal:
    def __del__(self): ended.append(1)
def passes(*args, **kwargs): return takes(*args, **kwargs)
def takes(a, b=None): return a, b
def holds(o):
    a, b = passes(o, b=[o])
    for item in (o,): pass
def counts(o, last):
    holds(o)
    return last and sys.getrefcount(o)
subject = Mortal()
print([counts(subject, n in (0, HOT)) for n in range(HOT + 1)][::HOT])
ref = weakref.ref(subject); del subject; print(ref(), len(ended))
for _ in range(HOT): holds(Mortal())
gc.collect(); print(len(ended))
holds(Mortal()); print(len(ended))
def tuples(n): return (n, 1.5), (n, n)
print({tuples(1000)[0] is tuples(1000)[0] for _ in range(HOT)}, {f"{n}x" is f"{n}x" for n in range(HOT)})
