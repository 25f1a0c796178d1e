# coding: utf-8
# __del__, weak references, and cycles that 2.7 will not collect.
import gc, weakref
class Old:
    def __del__(self): print "old gone"
class New(object):
    def __del__(self): print "new gone"
class Plain: pass
o = Old(); del o
print "after"
p = Plain(); r = weakref.ref(p, lambda r: gone.append(1)); gone = []
cache = weakref.WeakValueDictionary(a=p)
print r() is p, cache.keys(), type(r), type(weakref.proxy(p))
del p
print r(), gone, cache.keys()
n = New(); n.me = n; del n
gc.collect()
print [type(x) for x in gc.garbage]
del gc.garbage[0].me, x
del gc.garbage[:]
print "end"
class Linked(object): pass
gc.collect()
a = Linked(); b = Linked(); a.other = b; b.other = a; del a, b
print gc.collect()
ring = [Linked()]; ring[0].number = 1; ring.append(ring); del ring
print gc.collect()
# An object that only hangs from a cycle ends with it, unless the cycle hangs from a __del__ too.
class Named(object):
    def __init__(self, name, holds=None): self.name, self.holds = name, holds
    def __del__(self): print self.name, "gone"
ring = [Named("outer", [Named("inner")])]; ring.append(ring); del ring
print gc.collect(), gc.garbage
ring = [Named("held")]; ring.append(ring); top = [Named("holder", ring)]; top.append(top); del ring, top
print gc.collect(), [x.name for x in gc.garbage]
