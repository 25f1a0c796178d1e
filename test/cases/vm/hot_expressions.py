import sys


def first(items, wanted):
    return next((x for x in items if x > wanted), None), any(x == wanted for x in items), all(x < wanted for x in items)


def nested(depth):
    return sum(x + depth for x in ([nested(depth - 1)] if depth else [0]))


def kept(n):
    return (n + x for x in range(3))


def frames(n):
    seen = []
    any(seen.append(sys._getframe()) or x for x in (0, n))
    return seen[0].f_locals["x"], seen[0].f_code.co_name


def label(n, word):
    return f"{n} {word}{-n}{n > 5}{n * 2**70}{n!r}{n:3}{n / 2}", f"{n}", "%s|%s" % (n, word)


waiting = []
for i in range(3000):
    results = first([1, 5, i, 9], i % 11), nested(i % 5), frames(i + 1), label(i - 1500, "字" * (i % 120))
    waiting.append(kept(i))
    if i % 3 == 0:
        list(kept(i))
    if i % 499 == 0:
        print(results)
print(sum(sum(g) * i for i, g in enumerate(waiting)))
print(f"{-2**63}{2**63 - 1}{True}")
