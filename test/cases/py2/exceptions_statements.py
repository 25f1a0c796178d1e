# coding: utf-8
# The forms of raise and except, and sys.exc_info.
import sys
def run(line):
    exec line
class Old:
    def __init__(self, *a): self.a = a
class Sub(Old): pass
def remembered():
    try: 1 / 0
    except ZeroDivisionError: pass
    return sys.exc_info()[0]
def again():
    try: raise KeyError, "k"
    except KeyError:
        try: raise IndexError
        except IndexError: pass
        raise
print remembered(), sys.exc_info()
try: raise Sub, (1, 2)
except (KeyError, (Old,)), e: print e.a, sys.exc_info()[0]
try: raise ValueError(1, 2)
except 5: print "never"
except ValueError, (a, b): print a, b
try:
    try: [][0]
    except IndexError: raise KeyError, "other", sys.exc_info()[2]
except KeyError, e: print repr(e), sys.exc_info()[2].tb_lineno > 0
for line in r"""
again()
run("raise 'text'")
run("raise ValueError, ValueError(1)")
run("raise ValueError(1), 2")
run("raise (KeyError, IndexError), 1")
run("assert 0, 'why'")
run("a, b = 1,")
run("a, b = 1, 2, 3")
run("a, b = 1")
(lambda: missing)()
missing
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
