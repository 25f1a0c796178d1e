import gc
import sys


class Counted(object):
    def __init__(self): print sys.getrefcount(self)
    def method(self): return sys.getrefcount(self)
    def __del__(self): print sys.getrefcount(self)


def passed(x): return sys.getrefcount(x)

def dropped(x):
    del x
    print "the caller still holds it"

kept = Counted()
print passed(kept), passed([]), kept.method()
dropped(Counted())
del kept


class Log(list):
    def write(self, text): self.append(text.split(" 0x")[0])

class Stuck(object):
    def __del__(self): pass

class Old:
    pass

gc.collect()
sys.stderr, real = Log(), sys.stderr
gc.set_debug(gc.DEBUG_LEAK)
for cls in Stuck, Old:
    a, b = cls(), cls()
    a.other, b.other = b, a
    del a, b
    print gc.collect(), sorted(type(x).__name__ for x in gc.garbage)
gc.set_debug(0)
print gc.DEBUG_LEAK, sys.stderr
sys.stderr = real
