# coding: utf-8
# int, long, float, hex and oct, and the methods behind them.
class T(object):
    def __trunc__(self): return 4
class I:
    def __int__(self): return 3
    def __oct__(self): return "o"
    def __index__(self): return 1
    def __complex__(self): return 2j
class S(int): pass
for line in r"""
int(T())
long(T())
long(I())
float(I())
oct(I())
hex(I())
"ab"[I()]
complex(I())
int(" 12 ")
int("1_0")
int("010", 0)
int("ff", 16)
long("12L")
int("12L")
int(1e19)
int(5L)
int("9" * 20)
int(u"\uff11")
int("1", 99)
float("x")
float("1x")
float(None)
S(2) + 1
S(2 ** 64)
hex(-1)
oct(0)
oct(8L)
bin(5L)
hex(1.5)
int(1j)
long("x")
range(1.5)
range(1, 10, 4)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
