# A whole quotient obeys Emax, and everyday slips are worded as CPython words them.
from decimal import Clamped, Context, Decimal, Overflow, localcontext
def attempt(f):
    try: return f()
    except Exception as error: return error
for clamp in 0, 1:
    for traps in [], [Overflow], [Clamped]:
        for a in Decimal(1234567), Decimal(12), Decimal(0):
            for f in lambda: a // 1, lambda: int(a) // Decimal(1), lambda: divmod(a, 1), lambda: a % 7, lambda: c.divide_int(a, 1), lambda: c.divmod(a, 1):
                with localcontext(Context(prec=9, Emax=3, clamp=clamp, traps=traps, flags=[])) as c:
                    print(repr(attempt(f)), *sorted(s.__name__ for s in c.flags if c.flags[s]), end="; ")
            print()
price = Decimal("1.55")
for f in (lambda: Decimal(None), lambda: Decimal(1j), lambda: price.quantize(0.1), lambda: price.quantize("0.1"),
          lambda: price.quantize(Decimal("0.1"), rounding="half_up"), lambda: f"{price:d}", lambda: price // 1.0, lambda: divmod(price, "1")):
    print(repr(attempt(f)))
