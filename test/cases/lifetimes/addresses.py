# A temporary takes the address of the one that died before it; live objects never share one.
class C:
    def method(self): pass
    def other(self): pass
class Noisy:
    def __init__(self): self.born = id(self); seen.append(self.born)
    def __del__(self): seen.append(id(self))
c, d, seen = C(), C(), []
print(id(C()) == id(C()), id(object()) == id(object()), id([]) == id([]), id({}) == id({}), C() is C())
print(id(c.method) == id(c.other), c.method is c.method, id(c) == id(d), id(c) == id(C()))
c.part, d.part = [], []
print(id(c.part) == id(d.part), len({id(x) for x in [C(), C(), C()]}))
address = id(Noisy())
print(seen == [address, address])
rows = [(1, {"n": n}) for n in range(5)]
print(len({tuple(map(id, row)) for row in rows}), len(set(map(id, [C(), C(), C()]))))
objects = [C(), C(), C()]
print(list(map(id, objects)) == [id(x) for x in objects])
print(hash(C()) == hash(C()), hash(object()) == hash(object()), hash(c) == hash(d), hash((lambda: c)()) == hash(c))
for _ in range(200): id(c.part), hash((lambda: d)())
print(id(C()) == id(C()))

thousand, half, text = 1000, 0.5, "元类"
print(id(thousand + 1) == id(thousand + 2), id(half * 3) == id(half * 5), id(int("1000")) == id(int("2000")))
print(id(text + "a") == id(text + "b"), id(text + "a") == id(text * 50), id((half, 1)) == id((half, 2)), id((half,)) == id((half, 2)))
print(id(lambda: 0) == id(lambda: 1), id(thousand + 1) == id(thousand), id(thousand - 999) == id(thousand - 998))


def displays(row, table):
    return [
        id((*row,)) == id((*row,)), id({"a": 1, "b": 2}) == id({"c": 3, "d": 4}), id({1, 2, 3}) == id({4, 5, 6}),
        id([*row, 1]) == id([*row, 2]), id({**table}) == id({**table}), id(object(*())) == id(object(*())),
    ]


print(displays([1, 2], {1: 2}))
print(sum(id(object()) == id(object()) for _ in range(100)))
