# pickle writes 2.7's bytes, and follows the object model's hooks.
import collections
import datetime
import pickle


class Classic:
    def __init__(self, x):
        print "init",
        self.x = x

    def __repr__(self):
        return "%s%r" % (self.__class__.__name__, vars(self))


class Rebuilt(Classic):
    def __getinitargs__(self):
        return (0,)


class Modern(Classic, object):
    pass


class Stateful(Modern):
    def __getstate__(self):
        return [self.x]

    def __setstate__(self, state):
        self.restored = state


class Slotted(object):
    __slots__ = "a"
    __repr__ = lambda self: "Slotted"


class Named(object):
    __reduce__ = lambda self: "named"
    __repr__ = __reduce__


class Items(list):
    pass


def local():
    class Hidden(object):
        pass

    return Hidden()


named, shared, knot = Named(), [], ([],)
knot[0].append(knot)
samples = [
    [None, True, 0, 255, 256, -1, 2**31, 0L, 255L, -(2**63) * 2, 1.5, "a'\n\xff", u"\\\n\u4e2d", ()],
    {"k": (shared, shared), 2: (1, 2, 3, 4)}, knot, Classic(1), Rebuilt(2), Modern(3), Stateful(4), Slotted(),
    named, Items([1]), set([1]), 2j, Modern, len, KeyError(1), collections.OrderedDict(a=1),
    datetime.date(2010, 1, 2), local(), (i for i in ()),
]
for sample in samples:
    for protocol in 0, 1, 2:
        try:
            data = pickle.dumps(sample, protocol)
            print repr(data), repr(pickle.loads(data))
        except Exception as e:
            print type(e), e
for data in "", "z", "cmath\nnothing\n.":
    try:
        pickle.loads(data)
    except Exception as e:
        print repr(e)
