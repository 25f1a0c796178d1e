# One call site meets every kind of callee, straight after every other kind has made it hot.
def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1100):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")
import collections, functools, types
class Plain:
    def __init__(self, x): self.x = x
    def __repr__(self): return f"Plain({self.x})"
    def __call__(self, x): return "called", x
    def method(self, x): return "method", x
class Made(tuple):
    def __new__(cls, x): return super().__new__(cls, [x, x])
class Filled(list):
    def __init__(self, x): super().__init__(x * 2)
def closure(n): return lambda x: (n, x)
def generator(x): yield x
callees = [
    len, sorted, repr, divmod, type, list, int, object, str.upper, str.__len__, list.copy, "-".join, "+".join, "a".__add__, Plain, Made, Filled,
    Plain(0), Plain(0).method, Plain.method, closure(1), closure(2), lambda x, y=2: (x, y), lambda *a, **k: (a, k), lambda: 0,
    functools.partial(max, "a"), types.MethodType(max, "z"), staticmethod(len), dict.fromkeys, ValueError, None, 7,
]
def outcome(site, *args):
    try: return repr(site(*args))
    except Exception as e: return f"{type(e).__name__}: {e}"
def in_turns(site, operands):
    for _ in range(1100): outcome(site, operands[0])
    for operand in operands:
        print(*{outcome(site, x): 1 for before in operands for x in (before, before, operand) if x is operand or not outcome(site, x)}, sep=" | ")
in_turns(lambda f: f("ba"), callees)
in_turns(lambda f: f(*["ba"]), callees[12:25])
in_turns(lambda f: f(x="ba"), callees[12:25])

class Stack(list):
    def __len__(self): return 99
class Loud(list):
    def append(self, x): return "loud"
class Borrower: append = list.append
class Static: append = staticmethod(abs)
class OfClass:
    @classmethod
    def append(cls, x): return cls.__name__
shadowed = Stack(); shadowed.append = str
in_turns(lambda x: x.append(255), [[], Stack(), Loud(), Borrower(), Static(), Static, OfClass(), OfClass, shadowed, bytearray(), collections.deque(), list, 5])
in_turns(lambda x: len(x), [[1], "é", (1, 2), {1: 2}, {1}, b"abc", range(4), Stack(), 5, None])
in_turns(lambda x: x.count("a"), ["aa", ["a"], ("b",), b"a", str, collections.deque("aaa")])

def target(a, b=1, *, c=2): return a, b, c
def site(): return target(0), target(a=0), target(0, c=5)
hot(site)
target.__defaults__ = (8, 9); hot(site)
target.__kwdefaults__["c"] = 7; hot(site)
target.__kwdefaults__ = {"other": 0, "c": 6}; hot(site)
target.__kwdefaults__ = None; hot(site)
target.__code__ = (lambda b, a, c=0: (a, b, c)).__code__; hot(site)

def takes(*args, **keywords): keywords["seen"] = keywords.get("seen", 0) + 1; kept.append(args); return keywords
def twice(*args, **keywords): return f(*args, **keywords), f(*args, **keywords)
kept = []
for f in takes, dict, functools.partial, ValueError, types.SimpleNamespace, collections.OrderedDict:
    for arguments, keywords in ((), {"k": 1}), ((len,), {}), ((len,), {"k": 1}):
        results = []
        for i in range(1100):
            try: results.append(twice(*arguments, **{k: i for k in keywords}))
            except TypeError as e: results.append(e)
        print(results[-3:-1])
