"""Ranges and iterators that only a loop sees are used again, and must stay intact wherever a program finds one."""
import gc
from collections import namedtuple


def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1200):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")


class Count:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if not self.n: raise StopIteration
        self.n -= 1
        return self.n, -self.n


def pairs(a, b): return [(x, y) for x, y in zip(a, b)], sum(i for i, _ in enumerate(a, 1))
def nested(a): return [[(i, j, y) for j, y in enumerate(reversed(a))] for i, _ in enumerate(a)]
def shared(a): it = iter(a); return [(x, y) for x, y in zip(it, it)]
def unpacked(make): return [(x, y) for x, y in make()]
for a, b in ([1, 2, 3], (4, 5)), ((1, 2), "abc"), ("ab", {7: 8}), ([], 5): hot(pairs, a, b)
hot(nested, [1, 2]); hot(nested, (1, 2)); hot(shared, [1, 2, 3]); hot(shared, (1, 2, 3, 4))
for make in {1: 2}.items, lambda: Count(2), lambda: zip([1], [2], [3]), lambda: [(1, 2)], lambda: enumerate("a"): hot(unpacked, make)
Count.__next__ = lambda self: 1 / 0
hot(unpacked, lambda: Count(2))


def growing():
    items = [0]
    for i, x in enumerate(items):
        if i < 3: items.append(x + 2)
    return items, [items.pop() for _ in items], [x for x, _ in zip(items, items) if not items.clear()]
hot(growing)

kept = []
def suspended(a):
    g = (x for x, _ in zip(a, a))
    kept.append(g.gi_frame.f_locals[".0"])
    return list(g), list(x for x in range(2))
hot(suspended, [1, 2])
print(len(set(map(id, kept))), any(list(z) for z in kept))

def found(a, look):
    for i, x in enumerate(a):
        if look: kept[:] = [o for o in gc.get_objects() if type(o) is enumerate]
hot(found, [1], False); found([1], True); hot(pairs, [5, 6], [7, 8])
print([list(e) for e in kept])

same = iter([1, 2])
def renamed(range, reversed): return [x for x in range(2)], [x for x in reversed([1, 2])]
hot(renamed, range, reversed); hot(renamed, lambda n: "ab", lambda a: same); hot(renamed, bytes, sorted)

Point = namedtuple("Point", "x y")
class Backwards(Point):
    def __iter__(self): return iter(self[::-1])
def split(p): x, y = p; first, *rest = p; return x, y, first, rest
for p in Point(1, 2), Backwards(1, 2), namedtuple("Three", "a b c")(1, 2, 3), "ab": hot(split, p)

class Shown:
    def __getitem__(self, key): kept.append(key); return key
def stepped(v, step): return v[::step], v[1:3:step], v[:2]
for v in [1, 2, 3], "abc", Shown(), {}:
    for step in -1, 0, None, "x": hot(stepped, v, step)

def comprehension_then_del():
    x = 1; del x
    y = [x for x in "ab"]
    del x
hot(comprehension_then_del)
hot(lambda: (True - False, True & 3, 3 | True, True ^ True, True * True, True << 2, 7 // True, ~5, [1] + [2], (1,) + (), {1} & {1, 2}))
