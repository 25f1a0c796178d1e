# Built-ins that drain a generator without pausing it show nothing of that.
def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1100):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")
import sys, threading, traceback
drains = list, tuple, sorted, sum, any, all, max, lambda g: [*g], lambda g: sum(g, 0.5), lambda g: (lambda *a: a)(*g)
def brief(x): return (len(x), x[-1]) if isinstance(x, (list, tuple)) else x
def drain_all(make):
    results = []
    for drain in drains:
        g = make(drain is not any)
        try: results.append(brief(drain(g)))
        except Exception as e: results.append((type(e).__name__, len(traceback.extract_tb(e.__traceback__))))
        results.append(g.gi_suspended)
    print(*results)
def then(*last):
    def items(filler):
        for _ in range(1200): assert (yield filler) is None
        for item in last: yield item() if callable(item) else item
    return items
for last in (), (False, True, 3), (2**63 - 1, 1), (0.1, 0.2, 1, 1e100, -1e100), ("a", 1), (lambda: 1 / 0, 1), (lambda: next(iter(())), 1):
    drain_all(then(*last))
def returns(filler): yield from then()(filler); return 5
drain_all(returns)
def delegates(filler): yield (yield from then()(filler)) or 5; yield from [filler] * 1200
drain_all(delegates)
def handles(filler):
    try: raise KeyError
    except KeyError: yield from (filler and sys.exc_info()[0] is KeyError for _ in range(1200))
    yield sys.exc_info()[0] is None
drain_all(handles)
def reenters(filler):
    def items():
        for _ in range(1200): yield filler
        yield g.gi_running; yield sum(g)
    g = items()
    return g
drain_all(reenters)

def watching(target):
    for i in range(1500):
        yield len(target)
        if i == 700: del target[10:]
        if i == 1300: target.reverse(); target += "ab"
for target in [], [0] * 3:
    target.extend(watching(target)); print(len(target), target[:2], target[-2:], sum(x for x in target if type(x) is int))
print([sys.getsizeof(list(x for x in range(n))) for n in (0, 1, 8, 9, 100, 1200, 3000)])
def nested(n): yield from (sum(nested(n - 1)) + len(list(nested(n - 1))) for _ in range(3 if n else 0))
print(list(nested(5)))

for switch in sys.settrace, sys.setprofile:
    events = []
    def note(frame, event, arg):
        if frame.f_code.co_name == "switches": events.append((event, arg if event == "return" else None))
        return note
    def switches():
        for i in range(1203):
            if i == 1200: switch(note)
            yield i
    total = sum(switches()); switch(None); print(total, events)

totals = {}
def work(n): totals[n] = sum(i * n for i in range(30000)), len(list(i for i in range(30000) if i % n))
threads = [threading.Thread(target=work, args=(n,)) for n in (2, 3, 4)]
for thread in threads: thread.start()
for thread in threads: thread.join()
print(sorted(totals.items()))

class Meddler:
    def __radd__(self, total): del items[-1]; items.append(100); items.append(1000); return total
    def __bool__(self): items.clear(); return False
items = [1, 2.5, Meddler(), 3]; print(sum(items))
items = [0, Meddler(), 1]; print(any(items))
nan = float("nan")
for items in [1, 1.0, True], [nan, 1], [1, nan, 2], [0.0, -0.0], [2**53 + 1, 2.0**53], ["b", "é", "a"], [(1, nan), (1, 2)], [1, "a"], [None], []:
    hot(lambda: (min(items), max(items), max(*items, *items)))
