"""The result of set algebra has 2.7's order and size, whatever is first done with it."""
import random
import sys

r = random.Random(8)
EXPRESSIONS = """a | b; a & b; a - b; a ^ b; a | a; a.union(b, [1, 2]); a.intersection(b, b); a.difference(b, a & b)
(a | b) - (a & b); set(a | b); (a | b).copy(); a.difference(dict.fromkeys(b))""".replace("\n", "; ").split("; ")


def mixed(n):
    return r.choice([n, str(n), float(n), (n,), long(n)])


def make():
    spread, convert = r.choice([5, 30, 200]), r.choice([int, str, unicode, lambda n: -n, lambda n: n << 20, mixed])
    return r.choice([set, set, frozenset])(convert(r.randrange(spread)) for _ in range(r.randrange(spread)))


a, b = make(), make()
for _ in range(1000):
    a, b = r.choice([(a, b), (a, make()), (make(), a)])
    expression, use = r.choice(EXPRESSIONS), r.randrange(6)
    c = eval(expression)
    print expression, len(c), bool(c),
    if use == 0:
        c &= b
    elif use == 1 and type(c) is set:
        c.add(-7)
        print c.pop(),
    elif use == 2:
        print c == a, 3 in c, sys.getsizeof(c), hash(frozenset(c)),
    elif use == 3:
        print dict.fromkeys(c).keys(),
    print c
    a = r.choice([a, a, c])
