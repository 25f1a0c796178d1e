# isinstance follows registrations, new bases and new hooks.
def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1100):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")
import abc, collections.abc as kinds, weakref
class Meta(abc.ABCMeta): pass
class Shape(metaclass=Meta): pass
class Round(Shape): pass
class Root: pass
class Base(Root): pass
class Thing(Root): pass
thing = Thing()
def ask(x=thing): return isinstance(x, Base), isinstance(x, Shape), isinstance(x, (int, Shape)), isinstance(x, (str, (Base,))), isinstance(x, Base | Shape)
hot(ask)
thing.__class__ = Base; hot(ask); thing.__class__ = Thing
Round.register(Base); hot(ask)
Thing.__bases__ = (Base,); hot(ask)
Shape._abc_caches_clear(); Round._abc_caches_clear(); hot(ask)
Thing.__bases__ = (Root,); hot(ask)
Shape._abc_caches_clear(); Round._abc_caches_clear(); hot(ask)
Meta.__instancecheck__ = lambda cls, x: True; hot(ask); del Meta.__instancecheck__; hot(ask)
Meta.__subclasscheck__ = lambda cls, sub: True; hot(ask); abc.ABC.register(Root); hot(ask); del Meta.__subclasscheck__; hot(ask)
Thing.__getattribute__ = lambda self, name: Base; hot(ask); del Thing.__getattribute__; hot(ask)
Shape.register(Thing); hot(ask)
class Liar:
    claim = Root
    __class__ = property(lambda self: self.claim)
for Liar.claim in Root, Base, int, 5: hot(ask, Liar())
base = Base()
for x in thing, base, Round(), thing: hot(ask, weakref.proxy(x))
hot(lambda: isinstance(thing, (Thing, 5))); hot(lambda: isinstance(thing, (int, 5))); hot(lambda: isinstance(thing, ()))
hot(lambda: isinstance([], (int, list[int])))
hot(lambda: isinstance(thing, kinds.Sized)); Thing.__len__ = lambda self: 0; hot(lambda: isinstance(thing, kinds.Sized))
Shape.register(int); hot(lambda: isinstance(thing, kinds.Sized))
print(sum(isinstance(type("T", (Round if i % 3 else Root,), {})(), Shape) for i in range(1500)))
