import gc
import sys

if sys.implementation.name == "obtype":  # what CPython has left depends on when it last collected
    import typing
    assert gc.collect() == 0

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


gc.garbage.clear()
gc.collect()
ring = Node()
ring.me = ring
gc.collect(0)
del ring
print(gc.collect(0), gc.collect(1))
ring = Node()
ring.me = ring
gc.collect()
del ring
print(gc.collect(0), gc.collect(1), gc.collect(2))


class Ring:
    ended = 0
    def __init__(self): self.me = self
    def __del__(self): Ring.ended += 1

phases = []
gc.callbacks.append(lambda phase, info: phases.append(phase))
for threshold, count in (10, 100), (0, 800):
    gc.set_threshold(threshold)
    gc.collect()
    Ring.ended = 0
    phases.clear()
    for _ in range(count):
        Ring()
    print(Ring.ended > count / 2, phases[:2])
gc.callbacks.clear()
gc.set_threshold(700)

shared = ()
for _ in range(200):
    shared = shared, shared
gc.collect()  # must not follow every path
print(gc.is_tracked(([], shared)))

gc.collect()
gc.set_debug(gc.DEBUG_SAVEALL)
saved = []
saved.append(saved)
del saved
print(gc.collect())
gc.set_debug(0)
gc.garbage.clear()
print(gc.collect())

class Late:
    def __del__(self): print("late")
def closing(name):
    try: yield
    finally: print(name)
ring = [closing("first"), Late(), closing("last")]
next(ring[0]), next(ring[2]), ring.append(ring)
del ring
gc.collect()
