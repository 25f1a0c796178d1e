"""Hot instructions meet seeded runs of mixed operands, while classes and instances change under them."""
import abc
import collections
import random
import re
import sys
import zlib

rng = random.Random(int(sys.argv[1]) if sys.argv[1:] else 1)


class Meta(abc.ABCMeta):
    def __repr__(cls): return cls.__name__


class Base(metaclass=Meta):
    def __repr__(self): return type(self).__name__
    def __hash__(self): return 7


class Data:
    def __get__(self, obj, owner): return "data"
    def __set__(self, obj, value): log.append("set")


class NonData:
    def __get__(self, obj, owner): return lambda *args: "non-data"


class Left(Base): pass
class Right(Base): pass
class Both(Left, Right): pass
class Mapped(Base, dict): pass
class Slotted(metaclass=Meta):
    __slots__ = "x", "y"
    __repr__ = Base.__repr__


Point = collections.namedtuple("Point", "x y")
classes = [Base, Left, Right, Both, Mapped, Slotted]
instances = [cls() for cls in classes * 2]
plain = [0, 1, -1, 2.0, True, None, "x", "xy", "汉", (0, 1), (0, "x"), Point(0, 1), [0, 1], {"x": 1, (0, 1): 2}, {0, (0, 1)}]
log = []


def method(*args): return len(args)
def declines(*args): return NotImplemented
def fails(*args): raise AttributeError("fails")
def records(self, *args): log.append(args)


attributes = [1, 2.5, "s", [0], None, method, staticmethod(method), classmethod(method), property(method), property(fails, records), Data(), NonData()]
specials = "add radd lt gt eq getitem setitem contains call getattr setattr bool len".split()
sites = [compile(source, "site", "exec") for source in """
r = a.x
r = a.y(b)
a.x = b
a.y = 1; r = a.y
r = getattr(a, 'x', 0), hasattr(a, 'y')
setattr(a, 'x', 3)
r = a + b
r = a < b
r = 1 if a == b else 0
r = 1 if a > b else 0
r = not a
r = a[b]
r = a[0, 1]
r = (0, 1) in a if hasattr(type(a), "__contains__") else 0
r = (a, 1) == (b, 1)
r = a(b, 1)
r = a()
r = isinstance(a, Left), isinstance(b, (Right, int))
r = f'{a!r}{1}' if a else -b
""".strip().split("\n")]


def change():
    cls, instance = rng.choice(classes), rng.choice(instances)
    match rng.randrange(9):
        case 0 | 1: setattr(cls, rng.choice("xy"), rng.choice(attributes))
        case 2: delattr(cls, rng.choice("xy"))
        case 3: setattr(cls, f"__{rng.choice(specials)}__", rng.choice([method, declines, fails, records]))
        case 4:
            for name in rng.sample(specials, 6):
                if f"__{name}__" in vars(cls):
                    delattr(cls, f"__{name}__")
        case 5: delattr(instance, rng.choice("xy"))
        case 6: instances[rng.randrange(len(instances))] = cls()
        case 7: instance.__class__ = cls
        case 8: vars(instance) if rng.randrange(20) else Left.register(cls)


def outcome(action, *args):
    try:
        action(*args)
    except (AttributeError, TypeError, LookupError, RuntimeError) as e:
        return f"{type(e).__name__} {e}"


for number, site in enumerate(sites * 2):
    digest, names = 0, {"Left": Left, "Right": Right}
    for _ in range(60):
        outcome(change)
        firsts, seconds = rng.sample(instances + classes + plain, 3), rng.sample(instances[:3] + plain[:9], 2)
        for _ in range(25):
            names.update(a=rng.choice(firsts), b=rng.choice(seconds), r=None)
            log.clear()
            shown = re.sub("0x[0-9a-f]+", "", repr((outcome(exec, site, names), names["r"], log)))
            digest = zlib.crc32(shown.encode(), digest)
            if sys.argv[2:]:
                print(number, names["a"], names["b"], shown)
    print(digest, end=" ")
print()
