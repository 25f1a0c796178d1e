# Values that wait on the stack while the variables that they came from change.
def attempt(f):
    try: print(f())
    except Exception as e: print(type(e).__name__, e)
def walrus(a): return a + (a := a * 10) + a, [a, (a := 0), a]
def swaps(a, b, c):
    a, b = b, a
    a, b, c = c, a, b
    a = b = a + c
    a, a = 1, 2
    return a, b, c
def augmented(box, i):
    box[i] += (i := 0) + 5
    box[i:] += [i]
    box[0], i, box[i] = 7, 1, 9
    return box
def chained(a, b): return a < b < (a := 5) > b, a, (a if b else b) + (b and a or 3)
def guarded(x):
    out = []
    for i in range(3):
        try: out.append((x, i, 6 // (x := x - 1)))
        except ZeroDivisionError: out.append(x); continue
        finally: out.append("f")
    return out
def waiting(a):
    got = a + (yield a) + (a := (yield 2)) + a
    yield got
def hidden(x): return [x for x in range(3)], x, {x: [x for x in (x, x)] for x in "a"}
def unpacking(a):
    a, b = a
    (a, c), *d = a, b, b
    return a, b, c, d
def forwarded(f, *args, **kwargs): return f(0, *args, **kwargs), f(*args, **kwargs), kwargs
def takes(*args, **kwargs):
    kwargs["seen"] = len(args)
    return args, kwargs
def deleted(a):
    b = (a, a)
    del a
    return b, a
print(walrus(1), swaps(1, 2, 3), augmented([1, 2], 1), chained(1, 2), guarded(2), hidden(9), unpacking(((1, 2), 3)))
g = waiting(1); print(next(g), g.send(10), g.send(100))
print(forwarded(takes, 1, 2, k=3))
attempt(lambda: deleted(1)); attempt(lambda: (lambda x: takes(1, *x))(5)); attempt(lambda: (lambda x: takes(**x))(5))
edge = 2**63
for a in edge - 1, -edge, 3037000500, -7, 0, True, 2.5, float("nan"):
    for b in 1, -1, 3037000500, -2, 0.5, edge:
        print(a + b, a - b, a * b, a // b, a % b, a / b, a < b, "le" if a <= b else "", "ne" if a != b else "", "nge" if not a >= b else "")
