"""Tuples, iterators and generators that are used again must stay intact wherever a program keeps one."""
import gc
import sys

ROUNDS = 1500
kept = []


def check(label, run):
    kept.clear()
    for i in range(ROUNDS):
        run(i)
        (i, -1) == (-2, i), {(i, "k"): 0}[i, "k"], "%s%s" % (i, i), [x for x in {i: 0}.items()]
    print(label, kept[0], kept[-1], len({id(x) for x in kept}))


class Keeper:
    def __init__(self, hash=0): self.hash = hash
    def __hash__(self): return self.hash
    def keep(self, other): kept.append(other)
    __eq__ = __gt__ = __getitem__ = __contains__ = __mod__ = get = keep


class Meta(type):
    def __instancecheck__(cls, obj): kept.append(obj)


class Picky(metaclass=Meta): pass
class Row(tuple):
    __eq__ = Keeper.keep


class Missing(dict):
    __missing__ = Keeper.keep


def caught(i):
    try:
        {}[i, "a"]
    except KeyError as e:
        kept.append(e.args[0])


k = Keeper()
check("equal", lambda i: (i, "a") == k)
check("less", lambda i: (i, "a") < k)
check("item", lambda i: k[i, "a"])
check("contains", lambda i: (i, "a") in k)
check("in list", lambda i: (i, "a") in [k])
check("in rows", lambda i: (i, "a") in [Row()])
check("in set", lambda i: (i, 1) in {Keeper(hash((i, 1)))})
check("dict.get", lambda i: {Keeper(hash((i, 1))): 0}.get((i, 1)))
check("default", lambda i: kept.append({}.get(0, (i, "a"))))
check("own get", lambda i: k.get((i, "a")))
check("percent", lambda i: k % (i, "a"))
check("missing", lambda i: Missing()[i, "a"])
check("KeyError", caught)
check("own hash", lambda i, hash=k.keep: hash((i, "a")))
check("instance", lambda i: isinstance((i, "a"), Picky))
check("chained", lambda i: (0, 0) <= (i, 1) < k)
check("named", lambda i: ((t := (i, "a")) == (i, "b"), kept.append(t)))
check("starred", lambda i: (lambda *a: kept.append(a))(i, *"a"))
check("again", lambda i: (k[i, "a"], kept[-1] == (i, "b"), (i, "c") in kept[-1:]))


class Spy:
    def __repr__(self): return "Spy"
    def __eq__(self, other):
        if len(kept) < 3:
            kept.extend(r for r in gc.get_referrers(self) if type(r) is tuple and r[0] is self and type(r[-1]) is int)


def spied(i):
    if (Spy() if i >= ROUNDS - 3 else 0, i) == (1, i):
        print("equal")


check("referrers", spied)


class Node:
    def __init__(self, left, right): self.left, self.right = left, right
    def __eq__(self, other): return (self.left, self.right) == (other.left, other.right)


def tree(n, leaf): return Node(tree(n - 1, 0), tree(n - 1, leaf)) if n else leaf


print([tree(11, 0) == tree(11, leaf) for leaf in (0, 1)])

# Closures made by one statement keep their own cells.
def make(a, b, c, d, e): return (lambda: a), (lambda: a + b + c), (lambda: a + b + c + d + e)


made = [make(i, 1, 2, 3, 4) for i in range(ROUNDS)]
print([sum(f() for f in column) for column in zip(*made)], len({id(row[0].__closure__) for row in made}))


def peek(x):
    kept.append(sys._getframe(1).f_locals[".0"])
    return x


kept.clear()
print(sum(sum(peek(x) for x in {i: 0}) + sum(x for x in {1: 0}) for i in range(ROUNDS)), len(set(map(id, kept))))
kept.clear()
for i in range(ROUNDS):
    for total in (sum, k.keep):
        total(x + 1 for x in [i, i])
print(sum(map(sum, kept)))


class Lazy:
    def items(self):
        kept.append({len(kept): 0}.items())
        return kept[-1]


kept.clear()
for source in [Lazy(), {1: 2}] * ROUNDS:
    for pair in source.items():
        for other in {3: 4}.items():
            pass
print(kept[0], kept[-1])


# The compiler copies a short ending into both arms of a conditional.
def search(i, first): return (i, 0) in (k if first else k)
def fetch(i, first): return k.get((i, 0) if first else (i, 1))
def fetch_or(i, first): return lookalike.get((i, 0), 1 if first else 2)


class Lookalike:
    def get(self, key, default): kept.append(key)


lookalike = Lookalike()
for run in search, fetch, fetch_or:
    check(run.__name__, lambda i: (run(i, i % 2), kept[-1] == (i, i)))

spent = []
for i in range(ROUNDS):
    frame, = list(sys._getframe() for x in {i: 0})
    other = iter({5: 0, 6: 0})
    spent += frame.f_locals[".0"]
print(spent)


def unpacked_under_a_walk():
    import gc

    found = []

    def items():
        yield "marker"
        found.extend(thing for thing in gc.get_objects() if type(thing) is list and thing == ["marker"])
        yield 2

    first, second = items()
    third, *rest, last = map(str, range(4))
    return first, second, third, rest, last, all(thing[0] == "marker" for thing in found)


def cached_keys():
    import functools

    @functools.lru_cache(3)
    def pair(*args):
        return args

    class Nosy:
        def __hash__(self):
            return len(pair("in", "hash"))

        def __eq__(self, other):
            return pair("in", "eq") == ("in", "eq")

        def __repr__(self):
            return "Nosy"

    results = [pair(*args) for args in [(1, 2), (1, 2), (Nosy(), 3), (Nosy(), 3), (), (), (1.0, 2), tuple(range(20))] * 2]
    return results, pair.cache_info()


print(unpacked_under_a_walk(), *cached_keys(), sep="\n")
