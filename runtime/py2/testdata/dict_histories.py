"""A dict's order follows its displays, merges, deletions and calls, even among keys of one hash."""
import random

r = random.Random(5)


class Clashing(object):
    def __init__(self, n): self.n = n
    def __hash__(self): return self.n % 3 * 5
    def __eq__(self, other): return isinstance(other, Clashing) and self.n == other.n
    def __repr__(self): return "Clashing(%d)" % self.n


class New(object): pass
class Classic: pass


class Keeper(object):
    def __init__(self, **named): self.named = named


def keep(**named): return named
def pass_on(**named): return keep(**named)
def names(most): return r.sample(["n%d" % i for i in range(90)], r.randrange(most))


def key(spread):
    n = r.randrange(spread)
    return r.choice([n, "k%d" % n, u"u%d" % n, (n, "a"), -n, n + 0.5, Clashing(n), n << 40])


for _ in range(60):
    spread, holder, e = r.choice([3, 8, 40, 200]), r.choice([New, Classic])(), {}
    d = eval("{%s}" % ",".join("%d: 0" % (r.randrange(spread) * 8) for _ in range(r.randrange(26))))
    for _ in range(r.choice([10, 150])):
        step = r.randrange(16)
        if step < 4:
            for _ in range(r.choice([1, 1, 9])):
                d[key(spread)] = 1
        elif step < 7:
            for doomed in r.sample(d.keys(), min(len(d), r.choice([1, 1, 6]))):
                del d[doomed]
        elif step == 7 and d:
            d.popitem()
        elif step == 8:
            d, e = r.choice([(e, d.copy()), (dict(d), e), (dict(d, **dict.fromkeys(names(9))), d)])
        elif step == 9:
            d.update(e)
        elif step == 10 and r.random() < 0.2:
            d.clear()
        elif step == 11:
            setattr(holder, "a%d" % r.randrange(spread), 1)
        elif step == 12 and vars(holder):
            delattr(holder, r.choice(vars(holder).keys()))
        elif step == 13:
            e = eval("%s(%s)" % (r.choice(["dict", "keep", "pass_on", "Keeper"]), ",".join(n + "=1" for n in names(30))))
            e = getattr(e, "named", e)
        elif step == 14:
            e = dict.fromkeys(r.choice([d, set(d), d.keys()]))
        elif step == 15:
            e = r.choice([keep, pass_on, dict])(**dict.fromkeys(names(30)))
        if r.random() < 0.3:
            print step, d.keys(), list(e), vars(holder).keys()

# A drained dict keeps its large table, while its few entries are moved again and again.
d = dict.fromkeys(key(500) for _ in range(400))
for _ in range(600):
    for doomed in d.keys()[r.randrange(6) :]:
        del d[doomed]
    d[key(40)] = 1
    print d.keys()
