# coding: utf-8
# 2.7's hashes, and objects that borrow them.
class Name(object):
    def __init__(self, s): self.s = s
    def __hash__(self): return hash(self.s)
    def __eq__(self, other): return self.s == other
class No(object): __hash__ = None
class Big:
    def __hash__(self): return 2 ** 65
for line in r"""
hash("abc")
hash(u"\u4e2d")
hash(-1)
hash(2 ** 64)
hash(2 ** 62)
hash(1.5)
hash(1e20)
hash(2j)
hash((1, "a"))
hash(frozenset("ab"))
{"key": 1}[Name("key")]
Name((1, "b")) in {(1, "b")}
hash(Name("key"))
hash(No())
hash(Big())
hash([])
hash(slice(1))
"a".__hash__()
{"a": 1}[u"a"]
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
