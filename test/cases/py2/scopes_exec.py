# coding: utf-8
# Scopes, exec and the order of evaluation.
def leak():
    [i for i in range(3)]; list(j for j in range(3))
    return sorted(locals())
def opened():
    x = 1
    exec "x = 2; y = 3"
    return x, y
def starred():
    from math import *
    return floor(1.5)
def late():
    value = 1
    global value
def say(x): print x,; return x
class C:
    n = 2
    squares = [n * k for k in 1, 2]
space = {}
exec "a = 1" in space
exec("b = 2", space)
late(); True, False = False, True; print True; True, False = False, True
for line in r"""
leak()
opened()
starred()
value
C.squares
sorted(space)
{say(1): say(2)}
eval("a + b", space)
eval(compile("1 / 2", "s", "eval", 0x2000))
`1, "a"`
1 <> 2
[f() for f in [lambda: n for n in range(2)]]
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
