# coding: utf-8
# format and __format__.
class F:
    def __format__(self, spec): return "<%s>" % spec
class P(object):
    def __str__(self): return "p"
for line in r"""
"{} {!r}".format(1 / 3.0, 1L)
"{0:>6}|{0:.3}|{1:,}".format(1 / 3.0, 10 ** 7)
"{a[0]}{b.real}".format(a="x", b=2)
"{:{}}".format(1, 4)
"{:x}".format(F())
"{:>3}".format(P())
"{:5}".format(None)
"{}".format(u"a")
"{}".format(u"\xe9")
u"{}".format("\xe9")
u"{:^5}".format(u"\xe9")
"{0}{}".format(1)
"{1}".format(1)
"{x}".format()
"{".format()
"{{}}".format()
format(True)
format(True, "d")
format(255L, "#x")
format("a", "d")
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
