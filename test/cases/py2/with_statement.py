# coding: utf-8
# Context managers, classic and new-style.
class Old:
    def __enter__(self): print "in"; return 1, 2
    def __exit__(self, kind, value, tb): print "out", kind, repr(getattr(value, "args", None)); return True
class Oops: pass
class New(object): pass
with Old() as (a, b), Old(): print a, b
with Old(): raise Oops
with Old(): raise KeyError(1)
def enter(m):
    with m: pass
n = New(); n.__enter__ = n.__exit__ = lambda *a: None
o = Oops(); o.__enter__ = o.__exit__ = lambda *a: None
for line in r"""
enter(n)
enter(o)
enter(Oops())
enter(1)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
