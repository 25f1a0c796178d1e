"""What a sort asks of its keys, and the order of keys that it need not ask."""
import random
from collections import namedtuple
from functools import cmp_to_key


class Shy:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        asked.append(f"{self.n}=={other.n}")
        return self.n == other.n

    def __lt__(self, other):
        asked.append(f"{self.n}<{other.n}")
        return NotImplemented

    def __gt__(self, other):
        asked.append(f"{self.n}>{other.n}")
        return self.n > other.n


class Shyer(Shy):
    pass


for keys in (
    [Shy(2), Shy(1), Shy(3)],
    [Shy(2), Shyer(1), Shy(3)],
    [(Shy(2), 0), (Shy(1), 0), (Shy(1), -1)],
    [(Shy(2),), (Shy(2), Shy(5)), (Shy(2), Shy(4))],
    [(Shy(2),), (), (Shy(1),)],
    [(0, Shy(2)), (0, Shy(1)), (1, Shy(0)), (2, Shy(0))],
    [[Shy(2)], [Shy(1)]],
):
    asked = []
    print(sorted(range(len(keys)), key=keys.__getitem__), *asked)

rng = random.Random(5)
Row = namedtuple("Row", "a b")


def text():
    return rng.choice(["", "abcdef", "abcdefg", "a" * 13, "z" * 600]) + "".join(rng.choices("\0aé", k=rng.randrange(4)))


KEYS = [
    text,
    lambda: (text(), rng.random() < 0.5, text()),
    lambda: rng.choice([0, -0.0, 0.0, 1, 2.5, -3, -1e300]),
    lambda: rng.choice([2**53 + 1, 2.0**53, 2**53, 0.5]),
    lambda: 2 ** rng.randrange(62) * rng.choice([1, -1]),
    lambda: Row(rng.randrange(9), rng.random()),
    lambda: [rng.randrange(3) for _ in range(4)],
    lambda: tuple(rng.choices(range(3), k=rng.randrange(4))),
    lambda: (rng.randrange(40), (rng.randrange(3), rng.randrange(3))),
    lambda: (rng.random(), object()),
    lambda: (rng.randrange(3), None),
]
for make in KEYS:
    orders = []
    for size in (4, 9, 21, 100, 1500):
        keys = [make() for _ in range(size)]
        orders += [tuple(sorted(range(size), key=keys.__getitem__, reverse=r)) for r in (False, True)]
    print(hash(tuple(orders)))

twins = [int("1000"), 5, int("1000")]
print([[item is twins[0] for item in sorted(twins, reverse=r)] for r in (False, True)], sorted("bänd", reverse=True))

try:
    sorted([(1, "a"), (2, 5), (3, 5), (4, 5), (1, 7)])
except TypeError as error:
    print(error)

key = cmp_to_key(lambda a, b: b - a)
wrapped = key(1)
wrapped.obj = 4
print(key.obj, wrapped.obj, wrapped < key(3), sorted([2, 3, 1], key=key))
