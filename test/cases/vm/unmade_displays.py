"""A display that the next instruction uses up may never be made, which must not show."""
import sys
import traceback
from collections import Counter, OrderedDict


def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1200):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")


class Showing:
    def __add__(self, other): return other
    __iadd__ = __add__
    def get(self, key, default): return key, default
    setdefault = get
class Sub(list): pass

def extended(make, x):
    a = b = make()
    longer = a + [x, a is b]
    a += [x]
    return longer, sys.getsizeof(longer), a, b is a, type(a) is list and sys.getsizeof(a)
for make in list, lambda: [1], lambda: [0] * 40, lambda: Sub("a"), Showing, lambda: (1,): hot(extended, make, "x")
def joined(a, x): b = a; b += (x,); return a + (x, 1), a, b
for a in (), (1, 2), ("a",), tuple(range(20)), [1]:
    hot(joined, a, 2.5); hot(joined, a, [0])

def defaults(make, key):
    d = make()
    first = d.get(key, []), d.get(key, {}), d.get(key, set())
    return first, d.setdefault(key, []) is d.setdefault(key, {}), d.setdefault("s", set()), d.get(key, []) is d.get(key, [])
for make in dict, lambda: {1: "one"}, OrderedDict, Counter, Showing:
    hot(defaults, make, 1); hot(defaults, make, [])

class Colliding:
    asked = 0
    def __hash__(self): return 1
    def __eq__(self, other): Colliding.asked += 1; return False
hot(lambda: len(defaults(lambda: {Colliding(): 0}, 1))); print(Colliding.asked)
def set(): calls.append(1); return "mine"
calls = []
hot(defaults, lambda: {1: 2, "s": 3}, 1); print(len(calls))
del set

hot(lambda key: {**{"a": 1, "b": 2}, key: 3}, "a"); hot(lambda key: {**{}, key: 3}, [])

class Record:
    def __init__(self): self.a, self.b, self.c = 1, 2, 3
def trimmed(r): del r.b; del r.a; r.a = 4; return vars(r)
hot(lambda: trimmed(Record()))
Record.a = property(lambda r: 0, lambda r, v: None, lambda r: 1 / 0)
hot(lambda: trimmed(Record()))

# Frames that an exception has left still show their variables and their callers.
def inner(n, *rest, **named):
    m = n * 2
    if n: outer(n - 1, *rest, **named)
    raise KeyError(m)
def outer(*args, **named): inner(*args, **named)
errors = []
for i in range(1200):
    try: sorted([2], key=lambda n: outer(n, i, k=i))
    except KeyError as e: errors.append(e)
for e in errors[0], errors[1100], errors[-1]:
    frames = [frame for frame, _ in traceback.walk_tb(e.__traceback__)]
    print([(f.f_code.co_name, f.f_lineno, f.f_locals) for f in frames[1:]], all(f.f_back is g for g, f in zip(frames, frames[1:])))

for n in 10**40, -10**40, 7**900, 2**320 - 1:
    print([(n // d % 1009, divmod(n, d)[1]) for d in (1, -1, 10, -7, 2**63, 1 - 2**64)])

def constants(): a = [1, "b", (3,)]; a.append(4); return a, sys.getsizeof([1, 2, 3]), {}.get(1, [1, 2, 3]), [0] + [1, 2, 3], [*(1, 2), 3]
hot(constants)

def collect(items, x): add = items.append; add(x); return items
def given(items): add = items.append; return add
shared = []
hot(lambda: (collect([], 1), collect(Sub(), 2), len(collect(shared, 3)) > 0, given(shared) is given(shared)))
Sub.append = lambda self, x: self.extend([x, x])
hot(lambda: collect(Sub(), 2))

class Bare: pass
hot(lambda: (vars(Bare()), Bare() is Bare())); hot(lambda: Bare(1))
def make(): return vars(Bare())
hot(make); Bare.__init__ = lambda self: setattr(self, "x", 1); hot(make)
del Bare.__init__; Bare.__abstractmethods__ = frozenset("f"); hot(make)

def divided(x, y): q, r = divmod(x, y); return q, r
for x, y in (17, 5), (-17, 5), (17, -5), (1, 0), (7.5, 2), (True, 1), (10**20, 7): hot(divided, x, y)
divmod = lambda x, y: "qr"
hot(divided, 17, 5)
