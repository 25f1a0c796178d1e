# cProfile counts calls. The timer ticks once for each event, so the times repeat too.
import cProfile, io, itertools, math, pstats, sys
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def squares(n):
    for i in range(n): yield i * i
def fail(): int.from_bytes(None)
class Point:
    def __init__(self): self.items = []
    @property
    def size(self): return len(self.items)
def work():
    fib(5), sum(squares(3)), math.sqrt(2), dict.fromkeys("a"), sorted([1, 2], key=fib), str.maketrans("a", "b")
    point = Point()
    point.items.append(point.size)
    try: fail()
    except TypeError: pass
    return sys.getprofile()
def show(profile):
    stats = pstats.Stats(profile)
    print(stats.total_calls, stats.prim_calls)
    for name, *figures in sorted((key[2], *row[:4], sorted((k[2], v) for k, v in row[4].items())) for key, row in stats.stats.items()):
        print(name, *figures)
for options in {}, {"builtins": False}, {"subcalls": False}:
    profile = cProfile.Profile(itertools.count().__next__, 0.5, **options)
    print(profile.runcall(work))
    show(profile)
with cProfile.Profile() as profile:
    fib(10)
    try: cProfile.Profile().enable()
    except ValueError as error: print(error)
print([(e.callcount, e.reccallcount, 0 < e.inlinetime <= e.totaltime * 1.001) for e in profile.getstats() if e.code is fib.__code__])
pstats.Stats(profile, stream=(out := io.StringIO())).print_stats("fib")
print("177/1" in out.getvalue(), profile.clear(), profile.getstats())

def catching():
    try: yield
    except KeyError: yield
generator = catching()
next(generator)
def throw():
    sys.setprofile(lambda frame, event, arg: event == "call" and print(frame.f_code.co_name, repr(arg)))
    generator.throw(KeyError(1))
    sys.setprofile(None)
throw()
