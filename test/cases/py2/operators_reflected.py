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

import heapq

asked = []


class Ranked(object):
    def __init__(self, n): self.n = n

    def __lt__(self, other):
        asked.append((self.n, other.n))
        return self.n < other.n


heapq.heapify([Ranked(n * 7919 % 3001) for n in range(3000)])
print len(asked), asked[:3], asked[1500:1503]

numbers = [-(1 << 100), -7L, -5, True, 5L, 7, 1 << 64, 1 << 200]
print [[(a < b) - (a > b) + 2 * (a == b) for a in numbers] for b in numbers], 5 in numbers, sorted(numbers[::-1]) == numbers
print [(a % b, a // b, divmod(a, b)) for a in (5, 5L, True, -5, 1 << 64) for b in (1 << 130, -(1 << 130))]
