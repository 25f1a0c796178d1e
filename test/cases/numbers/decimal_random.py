"""Seeded arithmetic on decimals gives CPython's results and flags, in every context."""
import binascii
import decimal
import operator
import random
from decimal import Context, Decimal, Inexact, Rounded, localcontext

r = random.Random(3)
ROUNDINGS = sorted(name for name in dir(decimal) if name.startswith("ROUND_"))
OPERATIONS = [getattr(operator, name) for name in "add sub mul truediv eq lt le gt ge".split()]


def operand():
    digits = "".join(r.choices(r.choice(["0123456789", "09", "05", "9", "0"]), k=r.choice([1, 1, 2, 3, 5, 19, 30, 66])))
    point = r.randrange(len(digits) + 1)
    return Decimal(r.choice(["", "-"]) + digits[:point] + "." + digits[point:] + r.choice(["", "", "", "e3", "e-9"]))


def outcome(context, operation, *args, **named):
    with localcontext(context) as c:
        try:
            result = operation(*args, **named)
        except ArithmeticError:
            return "trapped"
        return str(result), sorted(flag.__name__ for flag in c.flags if c.flags[flag])


for rounding in ROUNDINGS:
    results = []
    for _ in range(120):
        limit = r.choice([999999, 999999, 12])
        traps = r.choice([[], [], [], [Inexact], [Rounded]])
        context = Context(r.choice([1, 3, 9, 28, 70]), rounding, -limit, limit, clamp=r.randrange(2), flags=[], traps=traps)
        a, b, n = operand(), operand(), r.choice([0, 3, -40, -(2**63)])
        results += [outcome(context, f, x, y) for f in OPERATIONS for x, y in ((a, b), (a, a), (a, n), (n, b))]
        model = Decimal(1).scaleb(r.randrange(-8, 4))
        results += [outcome(context, a.quantize, model), outcome(context, b.quantize, model, rounding=r.choice(ROUNDINGS))]
        results += [outcome(context, format, a, spec) for spec in ("", ">12", "*^+15,.2f", " .0f", "f", ",", "<9.7f", "08.1f", ".3")]
    print(rounding, binascii.crc32(repr(results).encode()), results[-2:])

for source in "007.50", "-0", ".5", "5.", "0.000001", "0.0000001", "0.0000000", " 1_0 ", "٣", "+1", ".", "-", "", "1.2.3", "--1", -(2**63), True:
    try:
        print(repr(Decimal(source)))
    except ArithmeticError as error:
        print(repr(error))


class Money(Decimal):
    def __radd__(self, other):
        return "reflected"


print(type(Money("1.5")).__name__, Decimal(1) + Money(2), repr(Money(2) * 3), Decimal(value="2.5"), Decimal(), Decimal("1.0") != 1)
print(sum(map(Decimal, ["0.10", "0.20"])), round(Decimal("2.675"), 2), Decimal("nan") == 1, Decimal("1.5") == 1.5, hash(Decimal("2.0")))
