"""An instruction that has adapted to its operands still serves all others, and notices classes that change."""
import abc
import math


def hot(f, *args):
    for _ in range(1200):
        try:
            result = f(*args)
        except Exception as e:
            result = type(e).__name__, str(e), getattr(e, "name", None)
    return result


class A:
    def __add__(self, other): return "A+" if other != 0 else NotImplemented
    def __lt__(self, other): return "" if other == 1 else NotImplemented if other == 2 else True
    def __getitem__(self, key): return NotImplemented
    def __setitem__(self, key, value): return 1
    def __call__(self, a, b=2): return a, b


class B(A):
    def __radd__(self, other): return "+B"
    def __gt__(self, other): return False


class C:
    def __radd__(self, other): return "+C"


add, less, item = (lambda x, y: x + y), (lambda x, y: "yes" if x < y else "no"), (lambda x, y: x[y])
for x, y in (A(), 1), (A(), 0), (A(), 2), (A(), A()), (A(), B()), (A(), C()), (1, 2), ("ab", 1), ("汉字", -1), ({1: 2}, 1), ({0: 0}, 1), ([1, 2], -3), ([1, 2], -2):
    print(hot(add, x, y), hot(less, x, y), hot(item, x, y))
a, b = A(), B()
print(hot(add, a, 1), hot(lambda: a(1)), hot(lambda: a(1, b=3)), hot(lambda: a()), hot(sorted, [a, a])[0] is a, hot(max, 2, a))
A.__add__ = lambda self, other: "changed"
print(hot(add, a, 1))

big = 2**53
for x, y in (big + 1, float(big)), (big, float(big)), (math.nan, math.nan), (-big - 1, -float(big)), ("", ""), ("ab", "ac"), (None, 0), ((1, None), (1, None)), ((-0.0, 1), (0.0, 2)):
    print(hot(lambda: (x == y, x != y, not x)), hot(lambda: (x < y, x >= y)), hot(lambda: x / y), hot(lambda: -x))
print(hot(lambda x, y: x / y, big + 1, 3), hot(lambda x, y: x / y, 0, -5), hot(lambda x: -x, -2**63))


class Field:
    def __get__(self, obj, owner): return obj.__dict__["value"] if obj else owner.__name__
    def __set__(self, obj, value): obj.__dict__["value"] = value * 2


class Broken:
    def __get__(self, obj, owner): raise AttributeError("broken")


class Record:
    field, broken = Field(), Broken()
    @property
    def lacking(self): raise AttributeError("lacking")


class Proxy:
    def __getattr__(self, name):
        if name == "absent": raise AttributeError("absent")
        return name.upper
    def __setattr__(self, name, value): object.__setattr__(self, name + "_", value)


def store(obj):
    obj.field = 4
    return obj.field


print(hot(store, Record()), hot(lambda: Record.field), hot(store, Proxy())(), hot(lambda p: p.abc(), Proxy()))
print(hot(lambda r: r.broken, Record()), hot(lambda p: p.absent, Proxy()))
try:
    Record().lacking
except AttributeError as e:
    print(e.name, type(e.obj).__name__)
del Field.__set__
print(hot(store, Record()))

# Early instances move to the shape of later ones.
class Grows: pass


grown = []
for i in range(20):
    grown.append(Grows())
    for j in range(i + 1):
        setattr(grown[-1], f"a{j}", i * j + i)
    print(sum(g.a0 for g in grown), end=" ")
print(vars(grown[3]))

classes = [type(f"K{i}", (), {"tag": i}) for i in range(40)]
print(hot(lambda: sum(k.tag + k().tag + len(k.__name__) for k in classes)))


class Shape(abc.ABC): pass
class Liar:
    __class__ = property(lambda self: next(claims))


is_shape = lambda x: isinstance(x, Shape)
print(hot(is_shape, a), hot(is_shape, 1))
Shape.register(A)
print(hot(is_shape, a), hot(is_shape, 1))
Shape._abc_registry_clear()
Shape._abc_caches_clear()
print(hot(is_shape, a))
claims = iter([Liar, Liar, Liar, Shape, Liar])
print([is_shape(Liar()) for _ in range(5)])
abc.ABCMeta.__instancecheck__ = lambda cls, obj: True
print(hot(is_shape, a))


def defaults(a, b=1, *, c=2): return a, b, c


call = lambda: defaults(0)
print(hot(call))
defaults.__defaults__, defaults.__kwdefaults__ = (5,), {"other": 0, "c": 6}
print(hot(call))
defaults.__kwdefaults__ = None
print(hot(call))


# Caches follow a class attribute that is only replaced.
class Counted:
    count, label = 0, "a"
    def __init__(self): Counted.count += 1


class Child(Counted): pass


child = Child()
print(hot(lambda: (Child().count, Child.count, child.count, getattr(child, "count"))))
for value in "b", [1], property(lambda self: "computed"), 5, classmethod(lambda cls: 6), None:
    Counted.label = value
    print(hot(lambda: type(child.label).__name__), end=" ")
Child.count = -1
print(hot(lambda: (Child().count, Counted.count)))


def rows(*columns):
    return [a + b + c for a, b, c in zip(*columns)]


def split(items):
    first, *middle, last = items
    return first, middle, last


print(hot(rows, "ab", "cd", "ef"), hot(rows, "a", "b"), hot(rows, *"abcd"), hot(split, [1, 2, 3, 4]), hot(split, (1, 2)), hot(split, [1]))


# Only a failed read names the attribute.
for action in (lambda: delattr(C(), "x")), (lambda: setattr(1, "x", 1)), (lambda: object.__getattribute__(C(), "x")):
    print(hot(action)[2])
