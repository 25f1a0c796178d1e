# coding: utf-8
# __getslice__ comes before __getitem__.
class Old:
    def __getitem__(self, k): return k
    def __len__(self): return 10
class New(object):
    def __getitem__(self, k): return k
class Cut(New):
    def __getslice__(self, i, j): return i, j
    def __setslice__(self, i, j, v): print "set", i, j, v
    def __delslice__(self, i, j): print "del", i, j
class L(list):
    def __getitem__(self, k): return "item"
c = Cut(); c[1:] = "x"; del c[:2]; c[1:2] += (3,)
for line in r"""
Old()[:]
Old()[-2:]
Old()[::]
Old()[None:2]
New()[:]
New()[1:2, ...]
c[:-1]
c["a":]
c[1:2:]
L("abc")[1:]
L("abc")[::2]
"abc".__getslice__(-1, 2)
u"abc"[1:]
5[1:2]
[1]["a"]
xrange(3)[1:]
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
for step in None, 2:
    try: [1][::step] = 1
    except TypeError as e: print e
