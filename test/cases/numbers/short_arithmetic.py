"""Seeded checks of ints of a few words, of dates, and of the tables that sets and sorts use again."""
import binascii
import itertools
import math
import random
from datetime import date, datetime, time, timedelta, timezone

r = random.Random(9)


def check(title, results):
    results = list(results)
    print(title, binascii.crc32(repr(results).encode()), repr(results[-1])[:100])


def number():
    return r.choice([1, -1]) * r.getrandbits(r.choice([0, 1, 5, 40, 63, 64, 65, 200, 700, 1530]))


edges = [0, 1, -1, True, 2**63, -(2**63), 2**63 - 1, 6 * 2**64]
check("gcd", (math.gcd(a, b) for a in edges for b in edges))
check("gcd", (math.gcd(k * number(), k * number()) for k in range(2000)))
check("power", (hex(number() ** r.choice([1, 2, 3, 7, 23, 24, 38])) for _ in range(600)))
check("power", (hex(base**n) for base in (0, 1, -1, 2, -3, 7) for n in (62, 63, 64, 511, 512, 767, 768, 1535, 1536)))
words = [0, 1, 2**63, 2**64 - 1, 2**63 - 1, None, None]
of_words = lambda n: sum((r.getrandbits(64) if w is None else w) << 64 * i for i, w in enumerate(r.choices(words, k=n)))
check("division", ((a // b, a % b) for a, b in [(of_words(r.randint(1, 4)), of_words(2) >> r.choice([0, 0, 30]) or 2**64) for _ in range(20000)]))
check("shift", ((n << k, n >> k) for n in [number() for _ in range(200)] for k in (0, 1, 64, 300, 835, 1535, 1536)))

days = [date.fromordinal(n) for n in [1, 59, 60, 365, 366, 730179, 730180, 3652059] + r.sample(range(1, 3652059), 2000)]
check("days", ((str(d), d.toordinal(), d.weekday(), d - days[5], d < days[5]) for d in days))
moments = [datetime.combine(d, time(r.randrange(24), 5, 59, r.choice([0, 7, 999999]))) for d in days[8:]]
check("moments", ((str(m - timedelta(1, 40000, 8)), m.isoformat("中", "milliseconds"), m.time().isoformat()) for m in moments))
print(len({*days, *map(date.fromisoformat, map(str, days))}), len({*moments, *(m.replace(fold=1) for m in moments)}))
print(datetime(1, 1, 1, tzinfo=timezone(timedelta(hours=-3))).isoformat(timespec="hours"))

for pool in [1, 2.5, None], ["a", (1,), 3]:
    for make in itertools.pairwise, itertools.groupby, *(
        lambda p, f=f: f(p, 2) for f in (itertools.combinations, itertools.permutations, itertools.combinations_with_replacement)
    ), lambda p: itertools.product(p, [0, 1]):
        print([a for a, b in make(pool)], [pair[0] for pair in make(pool)], list(itertools.product(pool, [[]]))[-1])
try:
    for a, b in itertools.product("ab", repeat=3):
        pass
except ValueError as error:
    print(error)


class Growing:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        grown.update(range(100, 140))
        others.append(set(range(3)))
        return False


grown, others = {Growing()}, []
grown.add(Growing())
print(len(grown), others[0], [list(set(r.sample(range(99), n)) & set(range(50))) for n in (3, 9, 30)])
rows = [r.sample(range(500), 120) for _ in range(120)]
check("nested sorts", sorted(rows, key=lambda row: sorted(row, key=lambda n: -n)[1]))
