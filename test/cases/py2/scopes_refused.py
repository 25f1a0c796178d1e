import sys

class Collector:
    def write(self, text): print text.splitlines()[0]

sys.stderr, usual = Collector(), sys.stderr
for number, source in enumerate([
    "def f():\n x = 1\n def g(): return x\n del x",
    "def f():\n x = y = 1\n del (y, [x])\n return lambda: x",
    "def f():\n x = 1\n del x\n return [x for y in ()]",
    "def f():\n exec 'a = 1'\n def g(): return a",
    "def f():\n exec 'a = 1'\n def g(a): return a",
    "def f():\n exec 'a = 1' in {}\n def g(): return a",
    "def f():\n exec 'a = 1'\n return (len(x) for x in ())",
    "def f():\n def g():\n  exec 'a = 1'\n  return a",
    "def f():\n def g():\n  exec 'a = 1'",
    "def f():\n from math import *\n return lambda: pi",
    "def f():\n exec 'a = 1'\n from math import *\n return lambda: pi",
    "def f():\n global a\n exec 'x = 1'\n return lambda: a",
    "from a import None",
    "class C:\n from math import *",
    "def f():\n x = 1\n print x\n global x",
    "def f():\n print x\n y = 1\n global x, y, z",
    "def f():\n g(x=1)\n global x\n x = 1",
    "x = 1\nglobal x",
]):
    try:
        compile(source, "<%d>" % number, "exec")
        print number, "compiles"
    except SyntaxError, e:
        print number, e.msg, e.lineno
sys.stderr = usual
