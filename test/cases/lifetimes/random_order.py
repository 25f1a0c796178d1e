"""Seeded functions call one another with objects that record their ends, which must come in CPython's order."""
import itertools
import random


class Noisy:
    def __init__(self, number, *held): self.number, self.held = number, held
    def __del__(self): events.append(self.number)
    def method(self, *args): return args[:1]
    def __enter__(self): return Noisy(-self.number)
    def __exit__(self, *_): events.append("exit")

    def __add__(self, other):
        spare = Noisy(self.number + 1000)
        return Noisy(spare.number + 1000)


def paused(*args):
    try:
        yield
    finally:
        events.append("closed")


def started(generator):
    next(generator)
    return generator


def wrapped(function): return lambda *args, **kwargs: function(*args, **kwargs)


EXPRESSIONS = ["{new}", "{x}", "[{p}, {q}]", "{{1: {p}, 2: {q}}}", "Noisy({number}, {p})", "started(paused({p}, {q}))", "{new}.method({p}, {q})",
               "{new} + {p}", "(lambda p, q: lambda: (q, p))({p}, {q})", "len([{p}, {q}])", "dict(p={p}, q={q})"]
CALLS = ["{f}({p}, {q})", "{f}(b={p}, a={q})", "wrapped({f})({p}, {q})", "{f}(*({p}, {q}))"]
STATEMENTS = ["{x} = {p}", "{x}, {y} = {p}, {q}", "{x} = {y} = {p}", "del {x}, {y}; {x} = {y} = None", "id({p})", "with {new} as {x}: {y} = {p}",
              "{x}, {y} = [{p}, {q}]", "try: f0({p}, 1 / 0)\n    except ZeroDivisionError: events.append('caught')"]


def program(rng):
    numbers = itertools.count(10)

    def fill(templates, operand):
        x, y = rng.sample("abc", 2)
        return rng.choice(templates).format(x=x, y=y, p=operand(), q=operand(), number=next(numbers), new=f"Noisy({next(numbers)})", f=f"f{level - 1}")

    def atom(): return fill(["{new}", "{new}", "{x}"], str)
    def expression(): return fill(EXPRESSIONS + CALLS * level, atom)

    lines = []
    for level in range(3):
        lines += [f"def f{level}(a, b):", "    c = None"]
        for _ in range(2):
            lines += ["    " + fill(STATEMENTS, expression), "    events.append('|')"]
        lines.append("    return " + expression())
    return "\n".join(lines + ["f2(Noisy(1), Noisy(2))"])


for seed in range(25):
    events = []
    exec(program(random.Random(seed)))
    print(*events)
