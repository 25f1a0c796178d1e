"""Lists of mixed items are searched, and short ones sorted, as if every item were asked."""
import itertools
import random
import zlib


class Anything:
    def __eq__(self, other): return True
    def __repr__(self): return "anything"

rng, nan, outcomes = random.Random(3), float("nan"), []
pool = [1, 2, 300, 1.0, True, nan, "", "a", "ab", "".join("ab"), "ac", "中", "丰", None, (1,), Anything()]
for _ in range(3000):
    items, wanted = rng.choices(pool, k=rng.randrange(7)), rng.choice(pool)
    try: at = items.index(wanted, *rng.choices(range(-2, 8), k=rng.randrange(3)))
    except ValueError: at = None
    outcomes.append((wanted in items, tuple(items).count(wanted), at))
    rows = list(enumerate(rng.choices(rng.choice((pool[:3], pool[6:13])), k=rng.randrange(20))))
    outcomes.append(sorted(rows, key=lambda row: row[1], reverse=rng.random() < 0.5))
print(zlib.crc32(repr(outcomes).encode()), outcomes[:4])
print([[len(batch) for batch in itertools.batched(range(150), n)][-2:] for n in (1, 7, 16, 64, 100, 200)])

outcomes = []
for _ in range(400):
    a, b = (rng.choice((1, -1)) * rng.getrandbits(rng.choice((64, 1500, 1600, 5000, 40_000))) | 1 for _ in "ab")
    outcomes += [n % 1_000_003 for n in (a + b, a - b, a * b, a * a, a // b, a % b, a & b, a | b, a ^ b)]
print(zlib.crc32(repr(outcomes).encode()))
