"""A bounded cache lets go of the least recently used first, whether it is full, cleared or dropped."""
import functools
import gc
import sys


class Loud:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("ended", self.name)


def cached(limit):
    return functools.lru_cache(limit)(lambda name: Loud(name))


make = cached(3)
for name in "abcabdae":
    print("asking for", name)
    make(name)
print(make.cache_info())
make.cache_clear()
print(make.cache_info())

for name in "xyzyx":
    make(name)
key = "".join(["k", "ey"])
before = sys.getrefcount(key)
make(key)
print("references from the cache:", sys.getrefcount(key) - before)
del make
gc.collect()


class Owner(Loud):
    @functools.lru_cache
    def total(self):
        return 1


first, second = Owner("first"), Owner("second")
first.total(), second.total(), first.total()
del first, second
print("the cache still has both")
Owner.total.cache_clear()


class Meddler:
    """Each comparison of two keys uses the cache, or empties it."""

    def __hash__(self):
        return 1

    def __eq__(self, other):
        meddle()
        return False


@functools.lru_cache(2)
def same(key):
    return 0


for meddle in (lambda: same(1.5), lambda: [same(n) for n in range(2, 6)], same.cache_clear):
    for _ in range(8):
        same(Meddler())
        same(1.5)
    print(same.cache_info())
