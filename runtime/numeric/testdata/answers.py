"""Prints seeded questions, each with CPython's answer: "operation operands... answer"."""
import math
import operator
import random

random.seed(1)
EDGES = [0.0, -0.0, 1.0, -1.0, 2.0, -2.0, 0.5, 0.1, 3.0, 1e16, 1e-5, 1e308, 5e-324, math.inf, -math.inf, math.nan]


def ask(name, function, *operands):
    try:
        answer = repr(function(*operands))
    except (ZeroDivisionError, OverflowError) as error:
        answer = type(error).__name__
    print(name, *map(repr, operands), answer)


def some_float():
    return random.uniform(-1, 1) * 10.0 ** random.randint(-3, 3)


def some_int():
    return random.choice([-1, 1]) * (random.getrandbits(random.choice([3, 30, 54, 62, 63, 200, 1100])) + 1)


for a, b in [(a, b) for a in EDGES for b in EDGES] + [(some_float(), some_float()) for _ in range(2000)]:
    if b:
        ask("float//", operator.floordiv, a, b)
        ask("float%", operator.mod, a, b)
    ask("float**", operator.pow, a, b)
    ask("atan2", math.atan2, a, b)
    ask("complex", complex, a, b)
for _ in range(2000):
    x, a, b = some_float(), some_int(), some_int()
    ask("float**", operator.pow, round(x, 2), float(random.randint(-30, 30)))
    ask("exp", math.exp, x % 1400 - 740)
    ask("log", math.log, abs(x))
    ask("sin", math.sin, x)
    ask("cos", math.cos, x)
    ask("int/", operator.truediv, a, b)
    ask("divmod", lambda a, b: f"{a // b},{a % b}", a, b)
    parts = [some_float() for _ in range(4)]
    ask("complex/", lambda a, b, c, d: complex(a, b) / complex(c, d), *parts)
    ask("complex**", lambda a, b, c: complex(a, b) ** c, *parts[:2], random.randint(-12, 12) / 2)
