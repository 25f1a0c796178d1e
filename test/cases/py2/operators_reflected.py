# coding: utf-8
# Reflected and in-place operators, on both kinds of class.
class Old: pass
for base in object, Old:
    class A(base):
        def __div__(self, o): return "A.div"
        def __rdiv__(self, o): return "A.rdiv"
        def __iadd__(self, o): return NotImplemented
        def __add__(self, o): return "A.add"
        def __pow__(self, *o): return len(o)
        def __matmul__(self, o): return "never"
    class B(A):
        def __rdiv__(self, o): return "B.rdiv"
    a = A(); a += 1; b = A(); b /= 2
    print A() / B(), 1 / A(), a, b, pow(A(), 1, 2), A() ** 2
for line in r"""
A() // 1
[1] * A()
"a" + A()
"a" + 1
u"a" + 1
[] + ()
None + 1
abs(None)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error


import operator


class Fussy(object):
    def __init__(self, verdict): self.verdict = verdict
    def __eq__(self, other): return self.verdict


print operator.countOf([Fussy(True), Fussy(True)], Fussy(False)), operator.indexOf([Fussy(False), Fussy(True)], Fussy(True))
