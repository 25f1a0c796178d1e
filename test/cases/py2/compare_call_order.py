# coding: utf-8
# Which comparison methods run, and how often.
def make(base, names):
    def method(name):
        def f(self, other): print name,; return NotImplemented if name != "__cmp__" else 0
        return f
    return type(base)("C", (base,), dict((n, method(n)) for n in names.split()))
class Old: pass
O, N, R = make(Old, "__eq__ __lt__ __gt__ __cmp__"), make(object, "__eq__ __lt__ __gt__ __cmp__"), make(object, "__eq__")
for line in r"""
O() == O()
O() < 1
1 < O()
cmp(O(), O())
N() == N()
N() < 1
1 < N()
cmp(N(), N())
cmp(N(), 1)
N() > O()
R() == R()
R() != R()
R() == 1
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
