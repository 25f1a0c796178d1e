"""__sizeof__ grows and shrinks in CPython's steps."""
from collections import OrderedDict, deque


def steps(container, change, times=400):
    seen = []
    for i in range(times):
        if not seen or seen[-1][1] != container.__sizeof__():
            seen.append((len(container), container.__sizeof__()))
        change(container, i)
    print(type(container).__name__, seen)


steps([], list.append)
steps(list(range(400)), lambda l, i: l.pop())
steps(list(range(400)), lambda l, i: l.pop(0))
steps([], lambda l, i: l.extend([i] * 3), 60)
steps(set(), set.add)
steps({}, lambda d, i: d.setdefault(i))
steps({}, lambda d, i: d.setdefault(str(i)))
steps(OrderedDict(), lambda d, i: d.setdefault(i))
steps(deque(), deque.append)
for value in (
    [], [1], [1, 2, 3], [0] * 5, list("abc"), list(range(9)), [x for x in range(9)], [1, 2, 3][:], sorted((2, 1, 3)),
    list(x for x in "abc"), (), (1, 2), {}, {1: 2}, {"a": 1}, {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6}, dict(a=1).copy(),
    dict.fromkeys(range(30)), dict.fromkeys(range(30)).copy(), {1, 2, 3, 4, 5}, frozenset(range(20)), range(9), slice(1),
):
    print(value.__sizeof__(), end=" ")
print()
