# Generator expressions, f-strings, comparisons and lookups are made hot, and then meet something unusual.
import collections, sys, types
HOT = 3000
def attempt(f, *args):
    try: return f(*args)
    except Exception as e: return f"{type(e).__name__}: {e}"
def heat(f, *args):
    for _ in range(HOT): result = attempt(f, *args)
    print(result)

def scaled(items, k): return (i * k for i in items)
def interleaved():
    list(scaled([1], 1))
    a, b = scaled([1, 2], 10), scaled([1, 2], 100)
    first = next(a), list(b)
    c = scaled([3], -1)
    return first, list(a), list(c), list(b), a.gi_frame, c.__qualname__
heat(interleaved)
def nested(n): return sum(x + n for x in ([nested(n - 1), nested(n - 1)] if n else [1]))
def inward(n): return n == 0 or all(inward(n - 1) and i < n + 2 for i in range(3))
heat(nested, 2); heat(inward, 2)
def unfinished(items, k): return any(i > k for i in items), all(i < k for i in items)
heat(unfinished, [1, 2, 3], 1)
for items in [5, ["a"], iter([2, 0, 1, 7]), []]: print(attempt(unfinished, items, 1))
kept = []
def keeper(generator):
    kept.append(generator)
    return next(generator)
any = all = keeper
unfinished([1, 2, 3], 1); unfinished([3, 0], 2); del any, all
heat(unfinished, [5], 1); print([list(g) for g in kept]); kept.clear()
def spying(look): return any(look() or i for i in [1, 0, 2])
heat(spying, lambda: 0)
spying(lambda: kept.append(sys._getframe(1))); heat(spying, lambda: 0)
print([(f.f_code.co_name, sorted(f.f_locals.keys() - {".0", "look", "i"})) for f in kept])
def closures(k): return list(lambda: (i, k) for i in range(2))
print([[f() for f in made] for made in [closures(k) for k in range(HOT)][-2:]])
def assigns(items): return any((last := i) > 1 for i in items), last
heat(assigns, [1, 2, 3]); print(attempt(assigns, []))
def errors(n):
    try: sum(1 // (i - n) for i in range(3))
    except ZeroDivisionError as e: return e
print([e.__traceback__.tb_next.tb_frame.f_locals["i"] for e in [errors(n % 4) for n in range(HOT)][-4:] if e])
def guarded(log):
    try: yield 1; yield 2
    finally: log.append("closed")
def stops_early():
    log = []
    log.append(any(i for i in guarded(log)))
    return log
print([stops_early() for _ in range(300)][-1])
elsewhere = types.FunctionType((lambda: [*(HOT for _ in "a")]).__code__, {"HOT": "other globals"})
here = types.FunctionType(elsewhere.__code__, globals())
heat(lambda: (here(), elsewhere(), here()))

print("-- f-strings")
class Loud(int):
    def __format__(self, spec): return "format"
    def __str__(self): return "str"
class Text(str):
    def __format__(self, spec): return Text("text")
def formats(a, b):
    alone = f"{a}"
    return (alone, type(alone).__name__, f"{a}{b}", f"<{a!s}|{b!r}|{a!a}>", f"x{a if b else f'{b}'}y{b or a}", f"{1:{a}}|" if a == 3 else "", f"{f'{a}'}{a=}",
            "%s-%s" % (a, b), f"{a}" + f"{b}", [f"{a}", f"{'-' * 2}{b}"], len(f"{a}{'é' * 300}{b}"), f"{a}{''}".isascii())
heat(formats, 3, 4)
for pair in [(True, 0), (-2**63, 2**63), (Loud(1), Text("t")), (Text("t"), Loud(0)), ("é", "😀"), (None, 1.0), ("\ud83d", "\ude00"), ("", "")]:
    print(ascii(formats(*pair)))
def resumed():
    return f"{1 + 1}{(yield)}{(yield f'{5}')}"
def drives():
    g = resumed(); next(g); inner = g.send(3)
    try: g.send(4)
    except StopIteration as e: return inner, e.value
heat(drives)

print("-- comparisons and lookups")
nan = float("nan")
class Anything:
    def __eq__(self, other): return "yes"
    def __hash__(self): return hash("a")
    def __repr__(self): return "Anything"
class Missing(dict):
    def __missing__(self, key): return "missing"
class Appends(list):
    def append(self, item): return "own append"
    def __len__(self): return 99
    def __contains__(self, item): return True
def compares(a, b): return a == b, a != b, 1 if a == b else 0, a in [b], a not in (b,), a in {b}, attempt(lambda: a < b), attempt(lambda: (a, 1) <= (b, 1))
def looks(d, key): return attempt(lambda: d[key]), attempt(lambda: key in d), attempt(lambda: d.get(key)), attempt(lambda: len(d))
def appends(items): return items.append(1), len(items), 1 in items
heat(compares, 1, 2); heat(compares, "a", "b"); heat(looks, {"a": 1}, "a"); heat(looks, {1: 1}, 1); heat(lambda: appends([]))
for pair in [(nan, nan), (1, 1.0), (True, 1), (2**53 + 1, 2.0**53), ("a", Anything()), (Anything(), "a"), (Text("a"), "a"), ("é", "z"), ("\uffff", "😀"), (None, None), ((1,), (1.0,)), (0.0, -0.0)]:
    print(compares(*pair))
for d, key in [({1: "int"}, 1.0), ({1.0: "float"}, True), ({"a": 1}, Anything()), ({Anything(): 1}, "a"), ({nan: 1}, nan), ({}, []), (Missing(), "a"), ({-1: 1}, -2),
               (collections.defaultdict(list), 1), ({(1, 2): 1}, (1, 2.0)), ({(1,): 1}, (2,)), ([1], -1), ([1], True), ("é中", 1), ({2**61 - 1: 1}, 0), (None, 0)]:
    print(looks(d, key))
for items in [Appends(), collections.deque(), bytearray(), (), list]: print(attempt(appends, items))


class Changing:
    hashed, value = 0, 1

    def __hash__(self):
        Changing.hashed += 1
        return self.value


def look_up(table, key):
    try:
        return table[key]
    except KeyError:
        return "lost"


for wrap in (lambda key: key), (lambda key: (key,)):
    changing = Changing()
    key = wrap(changing)
    table, Changing.hashed = {key: "found"}, 0
    print({look_up(table, key) for _ in range(1200)}, Changing.hashed)
    changing.value = 2
    print(look_up(table, key))
