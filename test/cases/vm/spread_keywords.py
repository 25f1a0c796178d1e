"""Keywords that come from any expression, in code that is cold and then hot."""
import collections
import sys


def named(*args, **keywords):
    keywords["seen"] = True
    return args, keywords


class Keeper:
    def __init__(self, **options):
        self.options = options


SHARED = {"a": 1, "b": 2}
MANY = ", ".join(f"k{i}={i}" for i in range(20))
CALLS = [
    "named(**SHARED)", "named(1, **keeper.options)", "named(**SHARED, **{'c': n})", "named(z=n, **SHARED)",
    "named(**{k: n for k in 'xy'})", "named(**{k: n for k in 'xy'}, **SHARED)", "named(**(SHARED if n % 2 else {}))",
    f"len(named({MANY}, **SHARED)[1])", "named(**collections.UserDict(u=n))", "named(**{**SHARED})", "named(**{})",
    "vars(Keeper(**SHARED)), vars(Keeper(**{'b': 0, 'a': n})), dict(**SHARED)", "Keeper(**SHARED).options is SHARED",
    "named(**SHARED, **SHARED)", "named(**[n])", "named(**{n: n})", "Keeper(**None)",
    "[pair for pair in enumerate('ab', start=n)]", "[row for row in zip('ab', [n, n], strict=True)]",
    "[row for row in zip('abc', [n], strict=True)]", "[i for i in range(stop=n)]", "[i for i in reversed(sequence=[n])]",
]
keeper = Keeper(own=0)
for call in CALLS:
    function = eval(f"lambda n: ({call})")
    for n in range(1502):
        try:
            outcome = function(n)
        except (TypeError, ValueError) as error:
            outcome = repr(error)
        if n in (0, 1501):
            print(outcome)
print(SHARED, keeper.options)


def tracer(frame, event, arg):
    return tracer


def start_tracing():
    sys._getframe(1).f_trace = tracer
    sys.settrace(tracer)
    return SHARED


def traced_midway(first):
    return named(1 if first else 2, **start_tracing().copy()), {k: start_tracing()[k] for k in "ab"}


print(traced_midway(True))
sys.settrace(None)
