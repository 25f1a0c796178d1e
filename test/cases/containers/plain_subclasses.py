"""A subclass of tuple hashes and compares as a tuple only until it says otherwise."""
import heapq
from collections import namedtuple

Point = namedtuple("Point", "x y")
class Pair(tuple): pass

def show():
    a, b = Point(1, 2), Pair((1, 2))
    heap = [Pair((2, 0)), b, Pair((0, 5))]
    heapq.heapify(heap)
    print(a == b, a < b, (b, 0) < (a, 1), b in [a], {a: 1}.get(b), b in {(1, 2)}, heap, sorted(heap), max(heap))

show()
Pair.__lt__ = lambda self, other: tuple.__gt__(self, other)
show()
Pair.__hash__ = lambda self: 7
show()
Pair.__eq__ = lambda self, other: False
show()


# The same holds for int.
class Level(int): pass

def rank():
    low, high = Level(1), Level(2**70)
    print(low < 2, 1 == low, True >= low, low != Level(1), low < high, (low, True) < (1, 2), max(0, low, False), low in {1}, abs(Level(-3)))

rank()
Level.__gt__ = Level.__eq__ = lambda self, other: "asked"
rank()
