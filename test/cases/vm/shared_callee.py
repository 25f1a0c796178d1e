import sys

def twice(x): a = x.append; b = x.append; a(1); b(2); seen = locals(); return seen["a"] is seen["b"]
def counted(x): n = sys.getrefcount(x); a = x.append; b = x.append; a(1); b(2); return sys.getrefcount(x) - n
def shown(x): a = x.append; a(1); return locals()["a"]
items = []
print({(twice([]), counted([]), shown(items) is shown(items)) for _ in range(40)})

class Noisy:
    def __del__(self): print("ended")
    def drop(self, x): del x; print("dropped")
def drop(x): del x; print("dropped")
def spread(f, named): f(Noisy(), **named); print("returned")
keeper = Noisy()
spread(drop, {}); spread(keeper.drop, {})
del keeper
