# coding: utf-8
# Division, overflow and rounding.
import sys, math
for line in r"""
-7 / 2
7 % -2L
divmod(7L, 2)
1 << 63
1 << 62
-sys.maxint - 1
-9223372036854775808
-(-sys.maxint - 1)
2 ** -1
(-8) ** .5
pow(2L, 3, 5)
pow(2, -1, 5)
True & 1L
~True
True / 1
abs(-1L)
1.0 / 0
1.0 // 0
1.0 % 0
1 % 0
"a" / 2
round(0.5)
round(-2.5)
round(2.675, 2)
round(1234, -2)
str(1 / 3.0)
str(1e11)
str(123456789012.0)
str(1 / 3j)
sum([.1] * 10)
math.floor(2.5)
math.factorial(25)
math.sqrt(-1)
math.log(8, 2)
1L .real
float(2 ** 2000)
1e3
0xffL
0b11
2 ** 64 - 2 ** 64
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
