import gc
import sys

pair, nested = tuple([1, 2]), tuple([1, []])
print(gc.is_tracked(pair), gc.is_tracked(nested), gc.is_tracked(()))
gc.collect()
print(gc.is_tracked(pair), gc.is_tracked(nested), gc.is_tracked({1: pair}))


class Brief:
    pass

del Brief
print(gc.collect())


class Node:
    pass

def outer(x):
    def function(a: int = 1, *, b=2): return x
    function.note = "n"
    return function

for holder in Node, outer(1):
    print([type(held).__name__ for held in gc.get_referents(holder)])


class Log(list):
    def write(self, text): self.append(text.split(" 0x")[0])

sys.stderr, real = Log(), sys.stderr
for flags in gc.DEBUG_UNCOLLECTABLE, gc.DEBUG_COLLECTABLE, gc.DEBUG_LEAK:
    gc.set_debug(flags)
    a, b = Node(), Node()
    a.other, b.other = b, a
    del a, b
    print(gc.get_debug(), gc.collect(), len(gc.garbage), sys.stderr)
gc.set_debug(0)
sys.stderr = real
