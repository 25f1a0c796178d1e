# coding: utf-8
import collections
import copy
import numbers
from collections import *


def show(lines):
    for line in lines.strip().split("\n"):
        try:
            try:
                code = compile(line, "<line>", "eval")
            except SyntaxError:
                code = compile(line, "<line>", "exec")
            result = repr(eval(code, globals()))
        except Exception as e:
            result = "%s: %s" % (type(e).__name__, e)
        print line, "->", result


class Classic:
    def __iter__(self): return self
    def next(self): raise StopIteration
    def __len__(self): return 0

kinds = [getattr(collections, name) for name in sorted(collections.__all__)]
kinds = [k for k in kinds if hasattr(k, "register")] + [getattr(numbers, n) for n in numbers.__all__]
for kind in kinds:
    print kind, kind.__bases__, sorted(kind.__abstractmethods__), sorted(vars(kind))
for sample in "a", u"a", [], (), {}, set(), frozenset(), xrange(1), iter([]), len, 1, 1L, True, 1.0, 1j, deque(), Classic(), Classic:
    print type(sample), [kind.__name__ for kind in kinds if isinstance(sample, kind)]


class Logged(object):
    def __init__(self, items=()): self.items_ = self.store(items)
    def __len__(self): return len(self.items_)
    def __getitem__(self, k): print "get", k,; return self.items_[k]
    def __setitem__(self, k, v): print "set", k,; self.items_[k] = v
    def __delitem__(self, k): print "del", k,; del self.items_[k]
    def __repr__(self): return "<%r>" % self.items_

class Table(Logged, MutableMapping):
    store = dict
    def __iter__(self): return iter(self.items_)

class Row(Logged, MutableSequence):
    store = list
    def insert(self, i, v): print "insert", i,; self.items_.insert(i, v)

class Bag(Logged, MutableSet):
    store = set
    def __iter__(self): return iter(sorted(self.items_))
    def __contains__(self, x): return x in self.items_
    def add(self, x): self.items_.add(x)
    def discard(self, x): self.items_.discard(x)

show("""
Sequence()
m = Table({1: 2}); m.update([(3, 4)], self=5); m.update(Table({6: 7})); m.update({8: 9})
m.get(1), m.get(0), 0 in m, m.pop(3), m.pop(3, None), m.setdefault(1), m.setdefault(0, 1), m.popitem()
m.keys(), m.values(), list(m.iteritems()), m == {}, m != dict(m), m == 1
m.pop(99)
m.update(1, 2)
hash(m)
KeysView(m) & {1, 99}, (1, 2) in ItemsView(m), 7 in ValuesView(m), KeysView(m), list(ValuesView(m))
m.clear(), m, m.popitem()
r = Row("abc"); r += "de"; r.reverse(); r.remove("c")
r.pop(), r.index("d"), r.count("e"), "z" in r, list(reversed(r)), r
r.index("z")
b = Bag([1, 2, 3])
b & [2, 9], [2, 9] & b, b | [4], b - [1], [1, 7] - b, b ^ [3, 4], b.isdisjoint([5])
b <= b, b < b, b >= {1}, b > {1}, b == {1, 2, 3}, b != {1}, b == [1, 2, 3]
b + 1
b |= [5]; b &= [1, 2, 5]; b ^= [2, 6]; b -= [6]
repr(b), b.pop(), b.remove(5), b
b.pop()
b.remove(1)
P = namedtuple("P", "x, y"); p = P(1, y="中")
P, P.__mro__, P.__doc__, sorted(vars(P)), P.x.__doc__, type(P.x), type(P.x.fget), P._fields
p, p.x, p._asdict(), vars(p), p._replace(x=2), P._make("ab"), copy.deepcopy(p) == p
p.x = 1
p.z = 1
P(1)
P(1, 2, 3)
P._make("a")
p._replace(z=1)
namedtuple("One", ["a"])(1), namedtuple("One", "a").__doc__, namedtuple("Nil", "")()
namedtuple("R", "a def a _b 1", rename=True)._fields
namedtuple("R", "a a")
namedtuple("R", "_a")
namedtuple("R", "1a")
namedtuple("R", "a-b")
namedtuple("class", "a")
o = OrderedDict([("z", 1), ("a", 2)], m=3); o["b"] = o; del o["a"]; o["a"] = 4
o, o.keys(), list(reversed(o)), sorted(vars(o)), dict.keys(o), sorted(vars(OrderedDict))
o.pop("b") is o, o.popitem(), o.popitem(last=False), o.setdefault("q", 1), o.pop("no", 0), o.viewkeys()
o.copy(), copy.deepcopy(o), o.__reduce__(), OrderedDict.fromkeys("ba"), OrderedDict()
o == dict(o), o == OrderedDict(reversed(o.items())), o != o, o == 1
o.pop("no")
OrderedDict(1, 2)
o.clear(), o.popitem()
d = defaultdict(list, {"b": [0]}, c=[]); d["a"].append(1); d["zz"]; del d["b"]
d, type(d), d.keys(), d.copy(), copy.deepcopy(d), d.get("n"), defaultdict(), sorted(vars(defaultdict))
defaultdict()[1]
defaultdict(1)
q = deque("abc", 4); q.appendleft(1); q.append(2); q.rotate()
q, type(q), type(iter(q)), q[0], q.pop(), list(reversed(q)), copy.copy(q), sorted(vars(deque)), q == deque(q)
q + q
q * 2
q.index
q[0:1]
deque().pop()
c = Counter("programming"); c.update({"z": 2}, y=1); c.subtract("gg"); del c["none"]
c, c["none"], c.most_common(3), "".join(c.elements()), copy.copy(c) == c, Counter(), Counter(None), sorted(vars(Counter))
c + Counter("xr"), c - Counter("rrm"), c & Counter("rx"), c | Counter("xxp")
Counter.fromkeys("a")
[c.__name__ for c in BaseException.__subclasses__() + StandardError.__subclasses__()]
""")
