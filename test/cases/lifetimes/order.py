import sys


class T:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)


items = [T(i) for i in range(5)]
del items[:2]
items.clear()
table = {"a": None, "b": T("b")}
table["a"] = T("a")
table.clear()


def by_variable():
    first = None
    second = T("second")
    third = [T("third")]
    first = T("first")

by_variable()


class Counted:
    def __new__(cls): return super().__new__(cls)
    def __init__(self): print(sys.getrefcount(self))
    def __del__(self): print(sys.getrefcount(self))

class Derived(Counted):
    def __init__(self): super().__init__()

Counted()
Derived()
items = [1, 2]
print(id(items[:]) == id(items[:]))


def tracer(frame, event, arg):
    print(event, frame.f_code.co_name, arg[0] if event == "exception" else arg)
    return tracer

def two():
    yield 1
    yield 2

def abandon():
    for _ in two():
        break
    return any(i for i in (0, 1, 2))

sys.settrace(tracer)
abandon()
sys.settrace(None)
del tracer


def guarded(kept):
    try:
        yield
    finally:
        pass

unstarted = guarded(T("argument"))
del unstarted
print("end")


class Named:
    def __init__(self, name): self.name = name
    def __del__(self): print(self.name, end=" ")


class Pair:
    def __init__(self, left, right): self.left, self.right = left, right


replaced = Named("replaced")
replaced = [Named("first"), Named("second"), Named("third")][1:1]
Pair(right=Named("right"), left=Named("left"))
print()
