"""Which overrides of a built-in's subclass are called, and some complaints about arguments."""
from __future__ import print_function
import collections, copy, json, math


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!", type(error).__name__, error)


class Shouting(str):
    def __getitem__(self, i): return str.__getitem__(self, i).upper()


class Backwards(set):
    def __iter__(self): return iter(sorted(set.__iter__(self), reverse=True))


class Doubling(dict):
    def __getitem__(self, key): return 2 * dict.__getitem__(self, key)


class Lazy(unicode):
    def __unicode__(self): return u"translated"


class Counted:
    def __getitem__(self, i): return [0, 1][i]
    def __len__(self):
        print("len")
        return 2


class Queue(collections.deque): pass


for source in """
list(Shouting("ab")), "-".join(Shouting("ab")), [c for c in Shouting("ab")]
Backwards([1, 2, 3]), Backwards([1, 2]).__reduce__()[1], copy.copy(Backwards([1, 2]))
json.dumps(Doubling(a=1)), json.dumps(Doubling(a=1), sort_keys=True), json.dumps(Doubling(a=1), indent=0)
"%s" % Lazy("a"), u"%s" % Lazy("a"), "%s" % u"a"
map(abs, Counted()), map(None, Counted(), Counted()), filter(None, Counted())
"failed: " % KeyError(1)
"%(name)s" % Queue()
"no field" % [1], "%s" % KeyError(1)
Queue([1]), Queue([], 2)
Queue([1]).remove(2)
sorted([1, 2], reverse="yes")
sorted([1, 2], reverse=None)
sorted([1, 2], reverse=2)
range("a", "b")
range(1.5, 2, "c")
range(1, 2, "c")
sum(1, "")
complex(1, [])
math.ldexp(1, 1.5)
print(1, sep=1)
""".strip().splitlines():
    show(source)
