# -*- coding: utf-8 -*-
def show(source):
    try:
        result = repr(eval(source))
    except Exception, e:
        result = "%s: %s" % (type(e).__name__, e)
    print source, "->", result


import functools, math, new, operator, time
from itertools import *
from operator import attrgetter, methodcaller

class Old: pass
class Indexed:
    def __getitem__(self, i): return [1, 2][i]
class Keyed(object):
    def __getitem__(self, key): pass

for sample in "1", "'a'", "u'a'", "[]", "()", "{}", "set()", "xrange(1)", "Old()", "Indexed()", "Keyed()", "Old":
    show("operator.isSequenceType(%s), operator.isMappingType(%s)" % (sample, sample))
for source in """operator.add()
operator.setitem(1)
operator.pow(1)
operator.countOf(1)
operator.repeat('ab', 2)
operator.irepeat([1], 2)
operator.repeat(1, 2)
operator.getslice(1, 2, 3)
operator.getslice('abc', 'a', 1)
operator.delslice((1,), 0, 1)
operator.ipow('a', 'b')
pow('a', 'b', 'c')
type(attrgetter(1))
attrgetter('real', 1)(2)
methodcaller(1)(2)
attrgetter(x=1)
list(islice('abcd', 1.5, 3.2))
list(permutations('ab', 1.5))
combinations('a', 1.5)
repeat(1, 'a')
list(izip('ab', Indexed()))
izip('a', 1)
izip('a', strict=True)
list(izip_longest('ab', 'c', fillvalue=0))
izip_longest(Old())
imap(len)
ifilter(None)
chain(x=1)
type(tee('a')[0])
reversed(Old())
functools.partial(Old())
eval('1', 'a')
'a'.center('a', 'b', 'c')
'%c' % 1.5
u'%c' % 65.5
'%c' % 'ab'
u'中'.encode('utf-8-sig')
'\\xef\\xbb\\xbfa'.decode('utf-8-sig')
u'中'.encode('unicode')
'中文'.replace('a文', u'')
map(math.erf, [0, 1, -2.5, 40]), map(math.erfc, [1, 2.5, -3, 40])
new.classobj('Made', (), {}).__name__
new.instancemethod(len, 'abc', str)()
type(time.time()), type(time.clock()), time.sleep(0)
time.strftime('%Y年', time.gmtime(0))
time.gmtime(0)""".split("\n"):
    show(source)

class Watched:
    def __getattr__(self, name):
        print name,
        return getattr("a", name)
print [letter for letter in Watched()]
