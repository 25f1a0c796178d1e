# Loops are started thousands of times, and then meet something unusual.
import builtins, enum, sys
HOT = 3000
def attempt(f, *args):
    try: return f(*args)
    except Exception as e: return f"{type(e).__name__}: {e}"
def heat(f, *args):
    for _ in range(HOT): result = attempt(f, *args)
    print(result)

def few(source):
    seen = []
    for item in source:
        seen.append(item)
        if len(seen) == 4: break
    else: seen.append("end")
    return seen
def ranges(*bounds):
    seen = []
    if len(bounds) == 1:
        for i in range(bounds[0]):
            if seen.append(i) or len(seen) == 4: break
    elif len(bounds) == 2:
        for i in range(bounds[0], bounds[1]):
            if seen.append(i) or len(seen) == 4: break
    else:
        for i in range(bounds[0], bounds[1], bounds[2]):
            if seen.append(i) or len(seen) == 4: break
    return seen
def listed(a, b, c): return [i for i in range(a, b, c)]
heat(few, [1]); heat(ranges, 2); heat(ranges, 1, 3); heat(ranges, 1, 5, 2); heat(listed, 0, 3, 1)
class Three:
    def __index__(self): return 3
class Level(enum.IntEnum): TWO = 2
for bounds in [(True,), (False, True), (True, 5, True), (-1,), (Three(),), (Level.TWO, 4), (2.0,), ("1", 2), (None,), (0, 5, 0), (0, 5, False)]:
    print(attempt(ranges, *bounds))
edges = [0, 1, -1, 7, 255, 2**15, 2**16, 2**31 - 2, 2**31, -2**31, -2**31 - 1, 2**32, 2**47, 2**62, 2**63 - 1, 2**63, -2**63, -2**63 - 1, 10**30]
wrong = 0
for start in edges:
    for stop in edges + [start + 3, start - 3]:
        for step in [1, -1, 2, -3, 127, 128, -128, 255, 256, 2**15, -2**15, 2**31, -2**31, 2**62, 2**63 - 1, -2**63, 2**64]:
            expected = [n for n in (start + k * step for k in (0, 1, 2, 3)) if (n < stop if step > 0 else n > stop)]
            wrong += ranges(start, stop, step) != expected or few(range(start, stop, step))[:len(expected)] != expected
            wrong += len(expected) < 4 and listed(start, stop, step) != expected
            wrong += step == 1 and (ranges(start, stop) != expected or start == 0 and ranges(stop) != expected)
print("wrong", wrong)
class Backwards(list):
    def __iter__(self): return reversed(self)
class Shouting(str):
    def __iter__(self): return iter(self.upper())
for source in ["", "aé中😀", "\ud800x", (), (1, 2), b"ab", Backwards([1, 2]), Shouting("ab"), {1: 2}, 5, True, None, 1.5, iter([1]), range(3)[::-1]]:
    print(ascii(attempt(few, source)))
def identities(n): return [[i is j for i, j in zip(a, b)] for a, b in [([i for i in range(n, n + 2)], [i for i in range(n, n + 2)])]]
heat(identities, 256)

print("-- lists that change")
def changing(change):
    items, seen = [1, 2, 3, 4], []
    for item in items:
        seen.append(item)
        if len(seen) < 6: change(items, item)
    return seen, items
def comprehended(change):
    items = [1, 2, 3, 4]
    return [(item, len(items) < 9 and change(items, item))[0] for item in items], items
heat(changing, lambda items, item: None); heat(comprehended, lambda items, item: None)
for change in [list.remove, list.append, lambda l, _: l.clear(), lambda l, _: l.pop(), lambda l, i: l.insert(0, i), lambda l, _: l.reverse(),
               lambda l, _: l.sort(reverse=True), lambda l, _: l.__setitem__(slice(None), [9] * 3), lambda l, _: l.__imul__(0), lambda l, _: l.__init__("xy")]:
    print(changing(change), comprehended(change))
def rebinding(items):
    for item in items: items = None
    for i in range(item): item = i = 100
    return item, i
heat(rebinding, [1, 2])
def sizes(n): return sys.getsizeof([i for i in range(n)]), sys.getsizeof([c for c in "x" * n]), sys.getsizeof([i for i in [0] * n])
heat(sizes, 3); print([sizes(n) for n in (0, 1, 5, 9, 17, 100)])
def pausing(items):
    for item in items: yield item
def resumes():
    items = [1, 2]; g = pausing(items); first = next(g); items.append(3); rest = list(g); items.append(4)
    return first, rest, list(g)
heat(resumes)
def early():
    items = [1]; g = (i for i in items); items.append(2)
    return type(g.gi_frame.f_locals[".0"]).__name__, list(g)
heat(early)
def counted(items):
    before = sys.getrefcount(items)
    for _ in items: during = sys.getrefcount(items)
    return during - before, sys.getrefcount(items) - before
print([counted([1]) for _ in range(150)][-1])
def failing(text):
    out = []
    for c in text:
        try:
            for i in range(2): out.append(int(c) // i if i else c)
        except ValueError: continue
        finally: out.append("|")
    return out
heat(failing, "1x2")

print("-- built-ins that are rebound")
def uses(x):
    return [i for i in range(2)], len(x), isinstance(x, list), type(x), sum(x), abs(-1), min(1, 2), str(1)
def in_loop():
    for i in range(2): last = i
    return last
heat(uses, [1]); heat(in_loop)
for name in ["range", "len", "isinstance", "type", "sum", "abs", "min", "str"]:
    original = getattr(builtins, name)
    globals()[name] = lambda *args: "global"
    first = uses([1]), in_loop()
    del globals()[name]
    setattr(builtins, name, lambda *args: "builtin")
    second = uses([1]), in_loop()
    delattr(builtins, name)
    try: third = uses([1])
    except NameError as e: third = e
    setattr(builtins, name, original)
    print(first, second, third)
total = 0
for n in range(HOT):
    for i in range(2): total += i
    if n == HOT - 3: range = lambda _: [100]
    if n == HOT - 2: del range
print(total)

print("-- tracing starts in the middle")
events = []
def tracer(frame, event, arg):
    events.append((frame.f_code.co_name, event, frame.f_lineno - frame.f_code.co_firstlineno, arg))
    return tracer
def start():
    sys._getframe(1).f_trace = tracer
    sys.settrace(tracer)
def helper(a, b=1, *rest): return a, b
def produces():
    for c in "ab": yield c, 0
def traced(on):
    for i in range(2):
        for item in [i]:
            for c, zero in produces():
                if on and c == "b" and not i: start()
                x, y = helper(c, b=item)
    return x, y
heat(traced, False); result = traced(True); sys.settrace(None)
print(result, *events, sep="\n"); events.clear(); heat(traced, False)
sys.setprofile(lambda frame, event, arg: events.append((event, frame.f_code.co_name if event[0] != "c" or event == "call" else arg.__name__)))
traced(False); few([1]); sys.setprofile(None)
print([e for e in events if not e[0].startswith("c_")])
