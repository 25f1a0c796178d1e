"""Sorting is stable, and makes CPython's comparisons in CPython's order."""
import random

rng = random.Random(2)
asked = []


class Item:
    def __init__(self, rank, name):
        self.rank, self.name = rank, name

    def __lt__(self, other):
        asked.append((self.name, other.name))
        return self.rank < other.rank


def shapes(n):
    yield [rng.randrange(n + 1) for _ in range(n)]
    yield [rng.randrange(4) for _ in range(n)]
    yield list(range(n, 0, -1))
    yield [x for _ in range(7) for x in sorted(rng.sample(range(3 * n + 9), rng.randrange(n // 3 + 1)))]
    yield [i // 20 + rng.randrange(3) for i in range(n)]
    yield [float("nan") if rng.random() < 0.1 else rng.random() for _ in range(n)]


for n in 0, 1, 2, 5, 63, 64, 65, 200, 1500:
    for reverse in False, True:
        digests = []
        for ranks in shapes(n):
            asked.clear()
            result = sorted((Item(rank, i) for i, rank in enumerate(ranks)), reverse=reverse)
            digests.append(hash((tuple(asked), tuple(item.name for item in result))) % 10**8)
        print(n, reverse, digests)

KEYS = [
    lambda: rng.randrange(-50, 50),
    lambda: rng.randrange(-(2**63), 2**63),
    lambda: rng.choice([0.0, -0.0, -1.5, 1e300, float("-inf"), rng.random()]),
    lambda: rng.choice(["", "prefix__", "中文", "é"]) + "".join(rng.choices("ab\0中", k=rng.randrange(4))),
    lambda: (rng.randrange(5), rng.choice("xyz"), rng.random() // 0.3),
    lambda: rng.choice([1, 1.0, True, 2**70, 0.5]),
    lambda: rng.choice([float("nan"), 1.0, 2.0, 3.0]),
]
for make in KEYS:
    keys = [make() for _ in range(2000)]
    print([hash(tuple(sorted(range(2000), key=keys.__getitem__, reverse=r))) for r in (False, True)])

data = [3, 1, 2]
try:
    data.sort(key=lambda x: data.append(x) or x)
except ValueError as error:
    print(error, data)
try:
    sorted([2, 1, "a"])
except TypeError as error:
    print(error)
