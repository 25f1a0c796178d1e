"""Time Decimal in obtype and in CPython.

usage: python decimalbench.py OBTYPE [WORD ...]

Each operation runs on prices, and on numbers of n digits; operations.py explains the rest.
"""

from operations import compare

SETUP = """
from decimal import Context, Decimal, setcontext
{}
cent = Decimal('0.01'); text = str(a); small = b.scaleb(b.as_tuple().exponent // 2); row = [a] * 100
"""
SAMPLES = {
    "prices": "setcontext(Context()); a = Decimal('19.99'); b = Decimal('3.5')",
    "digits": "setcontext(Context(n)); a = 20 / Decimal(7); b = 10 / Decimal(17)",
}
OPERATIONS = """
a + b | a + small | a * b | a * 3 | a / b | a / 7 | a % b | a < b | -a | a ** 2 | a.sqrt()
sum(row) | b.quantize(cent) | round(a, 2) | Decimal(text) | str(a) | f'{a:,.2f}' | float(a)
"""

if __name__ == "__main__":
    compare({name: SETUP.format(sample) for name, sample in SAMPLES.items()}, OPERATIONS)
