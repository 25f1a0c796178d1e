# The library's answers to common slips, and to unusual operands.
import itertools
import threading
from collections import Counter, OrderedDict
from contextlib import contextmanager


class Forgetful(threading.Thread):
    def __init__(self):
        pass


class Span(threading.Thread):
    _begin, _end = 1, 2

    def run(self):
        print self._begin, self._end


class Loud(Counter):
    def __getitem__(self, key):
        print "get", key
        return Counter.__getitem__(self, key)


numbers = itertools.count()
for line in """
Forgetful().name
Forgetful().join()
Forgetful().start()
Forgetful().setDaemon(True)
Forgetful().is_alive()
contextmanager(lambda: None)().__enter__()
contextmanager(lambda: [1])().__enter__()
Counter(0)
Counter(a=1.0) & Counter(a=1), Counter(a=1.0) | Counter(a=1), Counter() - Counter(a=-2)
Loud("aab") + Loud("bc")
Loud("aab") & Loud("bc")
sorted(vars(OrderedDict(a=1)).items())
{3}.isdisjoint(numbers), next(numbers)
""".strip().splitlines():
    try:
        print line, repr(eval(line))
    except Exception as e:
        print type(e).__name__, e

sets = Counter(a={1, 2})
sets.subtract(a={1})
print sets

span = Span()
span.start()
span.join()

lock = threading.RLock()
with lock as first, lock as second:
    print first, second, lock
print lock
