"""What gc.get_referents finds, on which recipes for an object's whole size rest."""
import gc
from collections import Counter, OrderedDict, defaultdict


def kinds(holder):
    return [type(held).__name__ for held in gc.get_referents(holder)]


class Row(list): pass
class Pair(tuple): pass
class Table(dict): pass
class Fault(Exception): pass


def numbers(start):
    name = "a"
    for item in [1.5]:
        yield item


for holder in Row([1, "a"]), Pair([1, "a"]), Table(a=1), Table({1.5: 1}):
    print(kinds(holder))
    holder.label = 1j
    print(kinds(holder))
fault = Fault(1)
fault.label = 1j
for holder in Counter("ab"), defaultdict(list, a=1), defaultdict(list, {1.5: 1}), OrderedDict(a=1), fault, classmethod(len):
    print(sorted(kinds(holder)))
generator = numbers(1)
for _ in range(3):
    print(kinds(generator))
    next(generator, None)
