"""decimal has the type names and the signals of CPython's native module."""

import statistics
from decimal import *


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
Decimal
Decimal('1.10')+1
Decimal(1)/0
Decimal(0)/0
Decimal('a')
Decimal(1)+1.5
Decimal(1).x
Decimal(1)/3
getcontext()
Context(flags=list(getcontext().flags),traps=[])
Decimal('1e30').quantize(Decimal('.01'))
Decimal('9e999999')*10
statistics.stdev([1,2,4]),statistics.NormalDist().inv_cdf(0.3)
"""
for line in SOURCES.strip().splitlines():
    show(line)
