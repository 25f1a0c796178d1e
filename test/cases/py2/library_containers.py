# random, heapq, bisect, UserDict, UserList and Queue.
import bisect
import copy
import heapq
import Queue
import random
import weakref
from UserDict import DictMixin, IterableUserDict, UserDict
from UserList import UserList


class Loud(UserDict):
    def __setitem__(self, key, value):
        print "set", key,
        UserDict.__setitem__(self, key, value)

    def __missing__(self, key):
        return key * 2


class Shelf(DictMixin):
    def __init__(self):
        self.held = {}
        self.keys, self.__getitem__ = self.held.keys, self.held.__getitem__
        self.__setitem__, self.__delitem__ = self.held.__setitem__, self.held.__delitem__


def drain(queue):
    map(queue.put, [2, 3, 1])
    return queue.full(), [queue.get() for _ in range(queue.qsize())], queue.empty()


for seed in 1, -5, 2**70, "text", 2.5:
    random.seed(seed)
    cards = range(9)
    random.shuffle(cards)
    print cards, random.random(), random.randint(1, 6), random.randrange(0, -50, -7), random.choice("abc")
    print random.sample(xrange(99), 3), random.sample(xrange(80), 6), random.sample(set(range(50)), 2)
    print [random.getrandbits(9), random.randrange(10**20), random.randrange(5, 10**20), random.randint(1L, 3L)]
    print random.uniform(1, 2), random.gauss(0, 1), random.gauss(0, 1), random.normalvariate(5, 2)
    print random.expovariate(2), copy.copy(random.Random(seed)).random()

heap, shelf, items = [5, 1, 4], Shelf(), UserList("cab")
for line in """
random.randrange(0)
random.randint(3, 1)
random.randrange(1.5)
random.choice([])
random.sample("a", 2)
random.shuffle("ab")
heapq.heapify(heap), heapq.heappush(heap, "a"), heapq.heappop(heap), heap, heapq.nlargest(2, heap)
list(heapq.merge([1, 4], [], [2, 3])), heapq.nsmallest(1, ["bb", "c"], key=len), bisect.bisect([1, 2], 2)
Loud(a=1), Loud({"a": 1}).copy(), Loud()["x"], Loud().get("x"), Loud.fromkeys("a"), Loud(a=1) == {"a": 1}
list(IterableUserDict(a=1)), dict(UserDict(a=1)), isinstance(UserDict(), dict), type(UserDict)
list(UserDict(a=1))
shelf.update({"a": 1}, b=2), shelf.setdefault("c", 3), shelf.pop("a"), shelf.pop("a", 0), "b" in shelf
shelf, len(shelf), shelf.items(), shelf.get("z"), shelf == {"b": 2, "c": 3}
shelf.popitem(), shelf.clear(), shelf.popitem()
items.sort(), items + "d", [0] + items, items[1:].__class__, items * 2, items == list("abc"), items[::2]
items[5]
drain(Queue.Queue(3)), drain(Queue.LifoQueue()), drain(Queue.PriorityQueue())
Queue.Queue().get(timeout=0.001)
Queue.Queue().task_done()
copy.deepcopy(weakref.WeakKeyDictionary({Loud: [1]})).values()
""".strip().splitlines():
    try:
        print eval(line)
    except Exception as e:
        print type(e).__name__, e
