# When __del__ runs, to the statement.
import gc, sys, weakref
gc.disable()
class T:
    def __init__(self, name, *held): self.name, self.held = name, held
    def __del__(self): print("del", self.name)
    def method(self): return self.name
a = T("rebound"); a = T("second"); print("after rebinding")
del a; print("after del")
T("dropped at once"); print("after expression")
print(T("temporary").method())
def local():
    x = T("local"); y = T("second local")
    return "returned"
print(local())
items = [T(1), T(2), T(3)]; items = None; print("after list")
table = {"a": T("a"), "b": T("b")}; table["a"] = 0; print("after item"); del table
tree = T("root", T("left", T("leaf")), T("right")); del tree
for x in (T("loop 1"), T("loop 2")): pass
print("after loop"); del x
class Holder: pass
h = Holder(); h.first = T("first"); h.second = T("second"); h.first = None; print("after attribute"); del h
def generator():
    try: yield T("yielded")
    finally: print("finally")
g = generator(); next(g); print("suspended"); del g; print("after generator")
for _ in generator(): break
print("after break"); del _
try: (lambda arg: 1 / 0)(T("in traceback"))
except ZeroDivisionError: print("handling")
print("after except")
one, two = T("one"), T("two"); one.other, two.other = two, one
gc.collect(); del one, two; print("cycle dropped"); gc.collect(); print("collected")
ring = []; ring.append(ring); ring.append(T("held by a cycle")); del ring; print("ring dropped"); print(gc.collect() > 0)
class Phoenix:
    def __del__(self):
        global saved
        saved = self; print("resurrected")
p = Phoenix(); p.child = T("child"); r = weakref.ref(p); del p
print(r() is saved, gc.is_finalized(saved)); del saved; print(r())
target = T("target")
refs = [weakref.ref(target, lambda _, n=n: print("callback", n)) for n in range(3)]
proxy = weakref.proxy(target); print(proxy.method(), weakref.getweakrefcount(target)); del target
try: proxy.method()
except ReferenceError as e: print(e)
cache = weakref.WeakValueDictionary(); kept = cache["kept"] = T("kept"); cache["lost"] = T("lost"); print(list(cache)); del kept
class Base: pass
class Gone(Base): pass
del Gone; print(Base.__subclasses__()); gc.collect(); print(Base.__subclasses__())
for n in range(3): x = T(f"round {n}")
del x
