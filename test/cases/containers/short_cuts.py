"""Built-ins that read a list or a pair directly give what iterating would."""
import bisect
from datetime import datetime, timedelta

nan = float("nan")
for items in ([3, 1.0, 1, True], [nan, 1.0], [1.0, nan, 0.0], [2**62, 2**62, 0.1, 1, 0.2], [0.1] * 10, [1, 2**70, 1e16, 1.0], [-0.0, 0.0]):
    for kind in (list, tuple, iter):
        print(sum(kind(items)), min(kind(items)), max(kind(items)), end=" | ")
    print([search(items, x) for search in (bisect.bisect_left, bisect.bisect_right) for x in (1, nan)])


class Grows:
    def __radd__(self, total):
        terms.append(10)
        return total


terms = [1, Grows(), 2]
print(sum(terms))


def fails():
    yield 1
    raise KeyError(2)


target = {}
try:
    target.update(zip("abc", fails()))
except KeyError:
    print(target, dict(enumerate("ab")), dict(zip("ab", map(next, [iter([1]), iter([])]))))
print([len(tuple(tuple(iter(range(n))) for _ in range(n))[-1]) for n in (1, 16, 17, 32, 33, 2000)])

pairs = zip([1, 2], [3, 4, 5])
left, right = pairs.__reduce__()[1]
print(next(pairs), next(right), list(pairs), list(left))

start = datetime(2024, 2, 27, 23, 30)
moments = [start + timedelta(minutes=30 * 5**n * sign) for n in range(7) for sign in (1, -1)]
print(*sorted(moments), sep="\n")
