"""Items whose special methods change the container they are in cause errors at worst, never SystemError."""
import bisect
import heapq
import operator
import pickle
import random
from collections import Counter, OrderedDict, deque
from functools import lru_cache

rng = random.Random(4)
victims, busy = [], []


def meddle():
    if busy or not victims or rng.random() > 0.15:
        return
    busy.append(True)
    try:
        victim = rng.choice(victims)
        if rng.random() < 0.3:
            victim.clear()
        elif rng.random() < 0.5 and victim:
            victim.popitem() if isinstance(victim, dict) else victim.pop()
        else:
            more = [Meddler() for _ in range(rng.randrange(12))]
            victim.update(dict.fromkeys(more, 1)) if hasattr(victim, "update") else victim.extend(more)
    finally:
        busy.clear()


class Meddler:
    def __init__(self):
        self.n = rng.randrange(20)

    def __hash__(self):
        meddle()
        return self.n % 3

    def __eq__(self, other):
        meddle()
        return self.n == getattr(other, "n", None)

    def __lt__(self, other):
        meddle()
        return self.n < getattr(other, "n", 0)

    def __index__(self):
        meddle()
        return self.n % 7 + 1

    def __repr__(self):
        meddle()
        return "m"

    def __reduce__(self):
        meddle()
        return int, ()


def mapping(kind):
    return lambda items: kind((item, Meddler()) for item in items)


KINDS = [list, set, deque, mapping(dict), mapping(OrderedDict), Counter]
FUNCTIONS = [
    operator.eq, operator.lt, operator.and_, operator.ixor, operator.ior, operator.isub, operator.contains, operator.delitem,
    heapq.heappush, heapq.heappushpop, bisect.insort, lambda a, b: heapq.heapify(a), lambda a, b: (repr(a), sorted(a), max(a)),
    lambda a, b: pickle.dumps(a), lambda a, b: a.items() ^ b.items(), lambda a, b: a.keys() & b, lambda a, b: dict.fromkeys(a),
    lambda a, b: a.__setitem__(slice(Meddler(), None, rng.choice([1, Meddler()])), b), lambda a, b: a[Meddler() : Meddler()],
    lambda a, b: list(map(lru_cache(3)(id), a)), lambda a, b: [meddle() for _ in reversed(a)],
]
outcomes = set()
for _ in range(6000):
    victims.clear()
    kind = rng.choice(KINDS)
    a, b = (make([Meddler() for _ in range(rng.randrange(14))]) for make in (kind, rng.choice([kind, *KINDS])))
    victims += a, b
    methods = [name for name in dir(a) if not name.startswith("_")]
    try:
        if rng.random() < 0.5:
            rng.choice(FUNCTIONS)(a, rng.choice([b, b, Meddler()]))
        else:
            getattr(a, rng.choice(methods))(*rng.choice([(), (b,), (Meddler(),), (Meddler(), Meddler())]))
    except (TypeError, ValueError, LookupError, RuntimeError, AttributeError):
        pass
    victims.clear()
    outcomes.add(len(a) == sum(1 for _ in (dict.keys(a) if isinstance(a, dict) else a)))
print("lengths are consistent:", outcomes)
