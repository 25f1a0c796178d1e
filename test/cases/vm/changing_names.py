# Globals, builtins and constant keys are found afresh whenever their dict or its class changes.
def hot(f, *args):
    "Lists what f gives over many calls, each outcome once."
    seen = {}
    for _ in range(1100):
        try: seen[repr(f(*args))] = 1
        except Exception as e: seen[f"{type(e).__name__}: {e}"] = 1
    print(*seen, sep=" | ")
import builtins, collections
def read(): return name
def write(v):
    global name
    name = v
    return globals()["name"]
hot(read); builtins.name = "builtin"; hot(read); builtins.name = "replaced"; hot(read)
hot(write, 1); hot(read); del name; hot(read); hot(write, 2)
globals().update({f"filler{i}": i for i in range(300)}); hot(write, 3); hot(read)
globals().pop("name"); del builtins.name; hot(read)

class Lenient(dict):
    def __missing__(self, key): return "missing " + key
class Doubling(dict):
    def __setitem__(self, key, value): super().__setitem__(key, value * 2)
    def __getitem__(self, key): return [super().__getitem__(key)]
code = compile("a = abs; b = a", "<names>", "exec")
def run(*spaces): exec(code, *spaces); return spaces[-1].get("b")
shared = {}
for spaces in [shared], [{"abs": 1}], [shared, {"abs": 2}], [shared], [shared, Lenient()], [{"__builtins__": {"abs": 3}}], [Doubling(abs=4)], [{"__builtins__": {}}], [shared]:
    hot(run, *spaces)
space = {"__builtins__": {"n": 1}}; first = eval("lambda: n", space)
space["__builtins__"] = {"n": 2}; second = type(first)(first.__code__, space)
hot(lambda: (first(), second(), first()))
for space in Lenient(), {"name": 5}, Doubling(name=6), {}: hot(type(read)(read.__code__, space))

def bump(d): d["n"] = 1; d["n"] += d["n"]; return d["n"], d[-1], d[-2], d[None], d[1.0]
items = {"n": 0, -1: "a", -2: "b", None: "c", True: "d"}
class Sub(dict): pass
class Sequence:
    def __getitem__(self, key): return 0
    def __setitem__(self, key, value): pass
sub = Sub(items)
for d in (items, dict(reversed(items.items())), sub, Sequence(), Doubling(items), collections.OrderedDict(items), collections.Counter(),
          collections.defaultdict(list), [0], {"n": 0, -2: "x", -1: "y", False: "z"}, sub):
    hot(bump, d)
del sub[-1]; hot(bump, sub)
Sub.__missing__ = lambda self, key: "gone"; hot(bump, sub)
Sub.__missing__ = lambda self, key: next(iter(())); hot(bump, sub)
Sub.__missing__ = None; hot(bump, sub)
del Sub.__missing__; sub.__missing__ = abs; hot(bump, sub); sub[-1] = "back"
Sub.__setitem__ = lambda self, key, value: dict.__setitem__(self, key, 10); hot(bump, sub)
Sub.__getitem__ = lambda self, key: 7; hot(bump, sub)
Sub.__getitem__ = dict.__getitem__; del Sub.__setitem__; hot(bump, sub)
Sub.__getitem__ = dict.__contains__; hot(bump, sub)
sub.__class__ = Doubling; hot(bump, sub)
class Remembering(dict):
    def __missing__(self, key): self[key] = key; return key
grid = Remembering()
print([grid[i, -i] for i in range(1200)] == list(grid) == [(i, -i) for i in range(1200)])
