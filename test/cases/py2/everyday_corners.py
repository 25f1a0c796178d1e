# Places where a plain idiom meets a rule that only 2.7 has.
import collections
import copy
import sys
from StringIO import StringIO


class Old:
    pass


class Base:
    pass


class Mixed(Old, object):
    pass


for bases in (), (Base,), ():
    Old.__bases__ = bases
    print set((isinstance(Mixed(), Base), issubclass(Mixed, Base)) for _ in range(1200))


class Record(dict):
    __getattr__ = dict.__getitem__


class Watched(object):
    def __getattribute__(self, name):
        print name,
        return object.__getattribute__(self, name)


class Sized(object):
    def __len__(self):
        print "len",
        return 1

    def __iter__(self):
        print "iter",
        return iter("a")


class Ring(collections.deque):
    pass


def forgetful():
    try:
        raise KeyError
    except KeyError:
        yield sys.exc_info()[0]
        yield sys.exc_info()[0]


print list(forgetful())
keyboard, sys.stdin = sys.stdin, StringIO(u"a\n1 + 1")
print "asks", repr(raw_input("?")), input()
sys.stdin = keyboard
for line in """
copy.copy(Record(a=1))
type(copy.copy(Watched()))
Watched().__reduce_ex__(0)[1:]
copy.copy(iter([]))
copy.deepcopy(i for i in ())
copy.deepcopy(collections.deque("abc", 2)), copy.copy(collections.deque("a"))
Ring("a").__reduce__()
zip(Sized(), Sized())
"".join(Sized())
"".join(Old())
object.__new__(Old)
pow(7, 3, 5), pow(2 ** 31, 3, 2 ** 62 + 1), pow(2 ** 40, 2, 7), pow(2 ** 40, 1, 7), pow(-3, 99, -2 ** 40)
u"".startswith(u"", 1), "a".endswith(u"", 5), "".startswith("", 1), u"a".endswith(("b", ""), 2)
"".replace("", "a", 1), u"".replace("", "a", 2), "".replace("", "a"), "b".replace("", "a", 1)
u"{}"["key"]
u"a".startswith((1,))
"a" % xrange(1)
setattr(forgetful, "__name__", u"name")
setattr((lambda x: lambda: x)(1).func_closure[0], "cell_contents", 2)
__import__("collections.abc")
""".strip().splitlines():
    try:
        print eval(line)
    except Exception as e:
        print type(e).__name__, e

for run in lambda s: compile(s, "<lesson>", "exec"), eval:
    try:
        run("a\0")
    except TypeError as e:
        print e
