"""Signs, whole quotients, remainders and powers of decimals, with the flags that they set."""
import decimal
import math
import operator
import random
import zlib
from decimal import Decimal

rng = random.Random(5)
def number():
    return Decimal((rng.randrange(2), [rng.randrange(10) for _ in range(rng.choice((1, 1, 2, 4, 12)))], rng.randint(-4, 2)))

for name in "neg", "pos", "abs", "floordiv", "mod", "pow":
    outcomes = []
    for _ in range(1500):
        context = decimal.Context(prec=rng.choice((3, 9, 28)), rounding=rng.choice(("ROUND_HALF_EVEN", "ROUND_FLOOR", "ROUND_UP")))
        operands = [number(), rng.randint(-9, 40) if name == "pow" else number()][:1 + (name in ("floordiv", "mod", "pow"))]
        with decimal.localcontext(context) as context:
            try: result = getattr(operator, name)(*operands)
            except ArithmeticError as e: result = type(e).__name__
            outcomes.append((operands, result, sorted(flag.__name__ for flag, on in context.flags.items() if on)))
    print(name, zlib.crc32(repr(outcomes).encode()), outcomes[:2])
print(Decimal("1.005") ** 360, Decimal("1.0") ** 40, Decimal("1.00") ** -2, Decimal("-851068382.203") ** 5, Decimal("-1.5") ** Decimal(3), Decimal("2.50") ** 2, Decimal(-7) // 2, Decimal(-7) % 2, -Decimal("0.00"))

for n in [2**63 - 1, 2**63, 2**64, 10**38] + [rng.getrandbits(rng.randint(60, 700)) for _ in range(300)]:
    assert all(math.isqrt(m) ** 2 <= m < (math.isqrt(m) + 1) ** 2 for m in (n, n * n, n * n - 1))

for traps in (["InvalidOperation", "DivisionByZero"], ["DivisionByZero"], ["InvalidOperation"]):
    with decimal.localcontext(decimal.Context(traps=[getattr(decimal, name) for name in traps])) as context:
        try: divmod(Decimal(1), 0)
        except ArithmeticError as e: print(repr(e), sorted(flag.__name__ for flag, on in context.flags.items() if on))
