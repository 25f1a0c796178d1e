# Calls are made hot, and then what they depend on is changed.
import functools, gc, inspect, sys, traceback
HOT = 3000
def attempt(f, *args):
    try: return f(*args)
    except Exception as e: return f"{type(e).__name__}: {e}"
def heat(f, *args):
    for _ in range(HOT): result = attempt(f, *args)
    print(result)

def target(a, b=2, c=3, *, d=4, e=5): return a, b, c, d, e
def callers(): return [attempt(f) for f in (plain, named, mixed, spread)]
def plain(): return target(1)
def named(): return target(c=30, a=10, e=50)
def mixed(): return target(1, 20, d=40)
def spread(): return target(*(1,), **{"e": 0})
heat(callers)
for defaults in [(7, 8), (9,), (1, 2, 3), (0, 1, 2, 3), (), None, (2, 3)]:
    target.__defaults__ = defaults; print(callers())
target.__kwdefaults__["d"] = "in place"; print(callers())
del target.__kwdefaults__["d"]; print(callers())
for defaults in [None, {"e": 1, "d": 2, "a": 3}]:
    target.__kwdefaults__ = defaults; print(callers())
for other in [lambda c, a, b=0, *, e=0, d=0: (a, b, c, d, e), lambda *args, **named: (args, named), lambda a, /, *rest, **more: (a, rest, more), lambda: 0]:
    target.__code__ = other.__code__; print(callers()); heat(callers)
class Callable:
    def __call__(self, *args, **named): return "called", args, named
    def method(self, a, b=0, c=0, d=0, e=0): return a, b, c, d, e
for target in [Callable(), Callable().method, Callable.method, functools.partial(Callable().method, 0), dict, None]:
    print(callers())

print("-- many functions at one site")
functions = [eval(f"lambda {', '.join(order)}, z={i}: (a, b, z)") for i, order in enumerate(["ab", "ba"] * 15)]
def each(): return [f(b=1, a=2) for f in functions][-3:]
heat(each)
def maker(n):
    def inner(x, y=n, *, z=-n): return x, y, z, n
    return inner
heat(lambda: [maker(n)(x=0) for n in range(3)])

print("-- a wrapper's arguments outlive its call")
kept, spy = [], None
def wrapped(*given, **options):
    if spy: kept.append(spy(given, options))
    return len(given) + len(options)
def wrapper(*args, **kwargs): return wrapped(*args, **kwargs)
def drive(n): return wrapper(n, [n], key=n)
def fails(given, options): raise ValueError
def walks_stack(given, options): return [dict(f.f_locals) for f, _ in traceback.walk_stack(None) if f.f_code.co_name == "wrapper"]
for observer in [
    lambda given, options: (given, options), lambda *_: sys._getframe(2).f_locals, lambda *_: sys._getframe(2), lambda *_: sys._getframe(),
    lambda *_: inspect.getargvalues(sys._getframe(2)).locals, walks_stack, lambda given, options: options.update(more=1) or options,
    lambda given, _: [r for r in gc.get_referrers(given[1]) if type(r) is tuple][:1], lambda *_: sys._current_frames().popitem()[1],
]:
    spy = None; heat(drive, 0)
    spy = observer; drive(1); drive(2)
    spy = None; drive(3); drive(4)
    for item in kept:
        while inspect.isframe(item) and item.f_code.co_name != "wrapper": item = item.f_back
        print(item.f_locals if inspect.isframe(item) else item)
    kept.clear()
spy, errors = fails, []
for n in range(HOT):
    spy = fails if n % 1000 == 999 else None
    try: drive(n)
    except ValueError as e: errors.append(e)
print([e.__traceback__.tb_next.tb_next.tb_frame.f_locals for e in errors])
spy = None

def with_locals(*args, **kwargs): return locals(), wrapped(*args, **kwargs)
def with_eval(*args, **kwargs): return eval("args, kwargs"), wrapped(*args, **kwargs)
def into_tuple(*args, **kwargs): return (*args,), [*args], {**kwargs}
def into_error(*args, **kwargs): return ValueError(*args)
def into_partial(*args, **kwargs): return functools.partial(print, *args, **kwargs)
def into_dict(*args, **kwargs): return dict(**kwargs), slice(*args)
def into_zip(*args, **kwargs): return zip(*args)
def into_class(*args, **kwargs): return Stores(*args, **kwargs)
def into_generator(*args, **kwargs): return generates(*args, **kwargs)
def generates(*args, **kwargs):
    yield wrapped(*args, **kwargs)
    yield (*args,), {**kwargs}
class Stores:
    def __init__(self, *args, **kwargs): self.seen = args, kwargs
    def __repr__(self): return repr(self.seen)
for f in [with_locals, with_eval, into_tuple, into_error, into_partial, into_dict, into_zip, into_class, into_generator, generates]:
    made = [f([n], [-n], key=n) for n in range(HOT)]
    print(f.__name__, [list(m) if hasattr(m, "__next__") else m for m in made[-2:]])

print("-- recursion")
def logged(f):
    def wrapper(*args, **kwargs):
        first = f(*args, **kwargs)
        return first, (*args,), {**kwargs}
    return wrapper
@logged
def descend(n, *, label): return n and descend(n - 1, label=label + "x")
heat(lambda: descend(2, label=""))
def endless(*args, **kwargs): return endless(*args, **kwargs)
for _ in range(4): result = attempt(lambda: endless(1, k=2))
print(result)

print("-- variables start unbound")
def sometimes(bind):
    if bind: x = "stale"
    return x
def deletes(x, remove):
    if remove: del x
    return sorted(locals())
heat(sometimes, True); print(attempt(sometimes, False))
heat(deletes, 1, True); print(deletes(1, False))
def closes(n):
    return lambda: n
print([f() for f in [closes(n) for n in range(HOT)][-3:]])

print("-- results that are unpacked")
count = 2
def pair(n):
    if count == 2: return n, [n]
    if count == 3: return n, n, n
    if count == 1: return n,
    return "ab" if count else None
def takes_two(n):
    a = b = "unset"
    try: a, b = pair(n)
    except Exception as e: return a, b, str(e)
    return a, b
def takes_others(n):
    a, *b = pair(n)
    c, c = pair(n)
    d, (e,) = whole = pair(n)
    n, m = pair(n)
    return a, b, c, d, e, whole, n, m
for count in [2, 3, 1, 0, 4, 2]:
    heat(takes_two, 5); print(attempt(takes_others, 6))
heat(takes_others, 7)
def swapped(a, b): return b, a
def cleaned(a, b):
    try: return a, b
    finally: a = b = None
def swaps():
    a, b, box = 1, 2, [0, 0]
    for _ in range(HOT + 1):
        a, b = swapped(a, b)
        box[0], box[1] = swapped(a, b)
        b, a = cleaned(b, a)
        x, y = functools.reduce(swapped, [a, b])
    return a, b, box, x, y
print(swaps())
def yields(sizes):
    for n, size in enumerate(sizes):
        got = yield (n, -n) if size == 2 else (n, n, n)
        assert got is None
def always_pairs(n):
    for i in range(n): yield i, [i]
    yield 1, 2, 3
def delegates(n): yield from always_pairs(n)
def loops(source):
    try:
        for a, b in source: pass
    except ValueError as e: return a, b, str(e), next(source, "done")
print(loops(yields([2] * HOT + [3, 2])), loops(always_pairs(HOT)), loops(delegates(HOT)))
print(list(always_pairs(HOT))[-2:], dict(zip(range(2), always_pairs(HOT))))
class Pairs:
    def __init__(self, bad=False):
        if bad: return 1, 2
    def __iter__(self): return iter((1, 2))
    def __getitem__(self, i): return i, i
    def __add__(self, other): return other, other
    both = property(lambda self: (3, self is None))
def specials(p, bad):
    a, b = p[1]; c, d = p + 2; e, f = p.both; g, h = Pairs(bad)
    return a, b, c, d, e, f, g, h
heat(specials, Pairs(), False); heat(specials, Pairs(), True)
