"""Dicts and heaps hash and compare their keys as often as CPython's do, and in the same order."""
import collections
import copy
import functools
import heapq
import random
import zlib

calls = []


class Key:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        calls.append(f"hash({self.n})")
        return hash_of(self.n)

    def __eq__(self, other):
        calls.append(f"{self.n}=={other.n}")
        return self.n == other.n

    def __repr__(self):
        return f"Key({self.n})"


def hash_of(n):
    return 42


crowded = {}
for n in range(7):
    calls.clear()
    crowded[Key(n)] = n
    print(*calls)

SHARED = """
    d[k] = 0; d[k] = 1; d.get(k); k in d; d[k] += 1; del d[k]; d.pop(k, 0); d.setdefault(k, []); d = d.copy(); d = type(d)(d)
    d.update(e); d == e; e = d.copy(); e = type(d)(dict.fromkeys(keys, 0)); d |= e; d.keys() & e.keys(); d.keys() - keys
    d.items() ^ e.items(); (k, 0) in d.items(); set(d); list(d.items()); list(reversed(d)); repr(d); {**d, **e}; copy.copy(d)
    {x: 0 for x in keys}; dict(zip(keys, keys)); {keys[0]: 0, keys[1]: 0, k: 0}; dict.fromkeys(set(keys))
    collections.Counter(keys); [bounded(x) for x in keys]
"""
ORDERED = "; d.move_to_end(k); d.move_to_end(k, False); list(d.values())"
COLLIDING = [lambda n: 1, lambda n: 42, lambda n: n % 3, lambda n: -7 - n // 2 * 999]

r = random.Random(1)
for kind, hashes, statements in (
    (dict, COLLIDING, SHARED + "; d.popitem()"),
    (collections.OrderedDict, [lambda n: n], SHARED + ORDERED),
):
    statements = [s.strip() for s in statements.replace("\n", ";").split(";") if s.strip()]
    histories = collections.defaultdict(list)
    for _ in range(150):
        hash_of, spread = r.choice(hashes), r.choice([3, 6, 14])
        d, e, bounded = kind(), kind(), functools.lru_cache(3)(id)
        for statement in r.choices(statements, k=12):
            k, *keys = [Key(r.randrange(spread)) for _ in range(r.randrange(3, spread + 2))]
            calls.clear()
            try:
                exec(statement)
            except (KeyError, TypeError) as error:
                calls.append(type(error).__name__)
            histories[statement] += calls
    for statement, made in sorted(histories.items()):
        print(kind.__name__, statement, len(made), zlib.crc32(" ".join(made).encode()))

changing = Key(1)
ordered = collections.OrderedDict({changing: "lost"})
changing.n = 2
try:
    list(ordered)
except KeyError as error:
    print("KeyError", error)


class Ranked(Key):
    def __lt__(self, other):
        calls.append(f"{self.n}<{other.n}")
        return self.n < other.n


for size in 2500, 2501, 6000:
    calls.clear()
    heapq.heapify([Ranked(r.randrange(size)) for _ in range(size)])
    print("heapify", len(calls), zlib.crc32(" ".join(calls).encode()))
