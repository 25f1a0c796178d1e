"""A trap fires after the operation has set all of its flags."""
import decimal
from decimal import Context, Decimal, localcontext

SIGNALS = [getattr(decimal, name) for name in "Clamped Inexact Overflow Rounded Subnormal Underflow".split()]
OPERATIONS = {
    "third": lambda: Decimal(1) / 3,
    "zeros": lambda: +Decimal("1.000000"),
    "overflow": lambda: Decimal("9e9") * 100,
    "subnormal": lambda: Decimal("1e-9") / 10,
    "underflow": lambda: Decimal("1e-9") / 30,
    "vanish": lambda: Decimal("1e-9") * Decimal("1e-9"),
    "quantize": lambda: Decimal("1.234").quantize(Decimal("0.1")),
    "tiny quantize": lambda: Decimal("1.26e-10").quantize(Decimal("1e-11")),
    "integral": lambda: Decimal("1.5").to_integral_exact(),
    "power": lambda: Decimal(2) ** Decimal("0.5"),
    "exact power": lambda: Decimal(4) ** Decimal("0.5"),
    "huge power": lambda: 10 ** Decimal(50),
    "root": lambda: Decimal(2).sqrt(),
    "exp": lambda: Decimal(-100).exp(),
    "toward": lambda: Decimal(0).next_toward(1),
    "create": lambda: decimal.getcontext().create_decimal("1.23456"),
}
for name, operation in OPERATIONS.items():
    for traps in [[signal] for signal in SIGNALS] + [SIGNALS]:
        with localcontext(Context(prec=4, Emin=-9, Emax=9, traps=traps, flags=[])) as context:
            try:
                operation()
            except decimal.DecimalException as error:
                flags = [signal.__name__ for signal in SIGNALS if context.flags[signal]]
                print(name, type(error).__name__, [signal.__name__ for signal in error.args[0]], *flags)
