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
import collections, re, sys
print([sys.getsizeof(collections.deque(range(n))) for n in (0, 1, 33, 63, 64, 127, 128, 1000)])
for change in "append(0)", "appendleft(0)", "popleft()", "pop()", "rotate(1)", "rotate(-3)":
    queue = collections.deque(range(150))
    sizes = [(eval("queue." + change), sys.getsizeof(queue))[1] for _ in range(140)]
    print(change, [(i, size) for i, size in enumerate(sizes) if i == 0 or size != sizes[i - 1]])
for n in 63, 64:
    queue = collections.deque()
    queue.extendleft(range(n))
    print(sys.getsizeof(queue))
print([(sys.getsizeof(re.compile(p)), sys.getsizeof(re.match(p, "aaa"))) for p in ("a", "(a)", "(a+)(a)")])
print(sys.getsizeof(memoryview(b"ab")), sys.getsizeof(memoryview(b"abcd").cast("B", [2, 2])))
class Point:
    def __init__(self): self.x, self.y = 1, 2
class Bag:
    def __init__(self, **items): self.__dict__.update(items)
class Row(list): pass
emptied, twin = Point(), Point.__new__(Point)
vars(emptied).clear(), vars(twin).update(vars(Point()))
print([sys.getsizeof(d) for d in (vars(Point()).copy(), vars(Bag(a=1)), vars(Bag()), vars(emptied), vars(twin), vars(Row()))])
