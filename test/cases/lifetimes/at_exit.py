# Script only: what is left is finalised when the program ends, and the syntax tree holds the literals until then.
import sys
class T:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)
class Unmade(T):
    name = "unmade"
first, second = T("first"), T("second")
items = [T(1), T(2)]
table = {"key": T("value")}
last = T("last")
ring = T("ring")
ring.me = ring
del ring
number, text, row = 123456789, "你好 世界", (1.5, 2)
print(sys.getrefcount(number), sys.getrefcount(text), sys.getrefcount(row), sys.getrefcount(row[0]))
sys.tracebacklimit, sys.stderr = 0, sys.stdout
Unmade()
