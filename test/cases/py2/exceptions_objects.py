# coding: utf-8
# The exception classes and what their instances hold.
class Quiet(Exception):
    def __init__(self, x): self.x = x
e = ValueError("a", 2)
for line in r"""
e
e[1]
tuple(e)
e.message
KeyError("k").message
ValueError("a")
str(KeyError("k"))
Quiet(1).args
str(Quiet(1))
KeyError.__mro__
StopIteration.__bases__
IOError is OSError
str(IOError(2, "gone", "f"))
IOError(2, "gone", "f").args
unicode(ValueError(u"\xe9"))
str(ValueError(u"\xe9"))
e.__traceback__
ValueError.__module__
RecursionError
StopIteration(1).value
SystemExit(3).code
ValueError(a=1)
(lambda f: f(f))(lambda f: f(f))
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
