"""float and complex: parsing, rounding, hashing and errors."""

import sys

inf, nan = float("inf"), float("nan")


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
float(' 1_0.5e-1 ')
float('1_.5')
float('-iNfinity')
float('1e')
float('.')
float('٣.٥')
float(b'1e400')
float('1'+'0'*1000+'e-1000')
float('0x1')
float([])
float(10**400)
float(x=1)
1.0/0
1.0//0
1.0%0
divmod(1.0,0)
divmod(-7.5,2)
0.0**-1
10.0**400
(-8)**(1/3)
2.0**53==2**53+1
1e308<10**400<inf
nan==nan
[round(x) for x in (0.5,1.5,2.5,-0.5)]
round(2.675,2)
round(0.125,2)
round(-0.04,1)
round(25.0,-1)
round(25.000001,-1)
round(1.7e308,-308)
round(inf)
round(inf,1)
0.1.as_integer_ratio()
inf.as_integer_ratio()
0.1.hex(),5e-324.hex(),(-0.0).hex()
float.fromhex(' -0X1.8p1 ')
float.fromhex('1p9999')
float.fromhex('0x.p1')
[hash(x) for x in (0.5,-1.0,1e300,5e-324,inf,1+2j)]
complex(' (1-j) ')
complex('1e3j')
complex('1+')
complex('1_j')
complex(1j,1j)
complex(-0.0,-0.0)
complex('1',2)
complex(1,'2')
complex([])
complex(1,[])
(1+2j)/(3-4j)
1j/0
0j**-1
1j**0.5
pow(1j,2,3)
1j<2j
1j//1
abs(3+4j)
abs(1.7e308+1.7e308j)
1+0j==1
list(vars(float))
list(vars(complex))
sys.float_info
sys.hash_info
"""
for line in SOURCES.strip().splitlines():
    show(line)
