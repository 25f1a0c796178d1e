"""math and cmath, to the last digit."""

import cmath
from fractions import Fraction
from math import *

SPECIAL = [-inf, -2.0, -0.0, 0.0, 2.0, inf, nan]


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
[f(0.7) for f in (sin,cos,tan,asin,acos,atan,sinh,cosh,tanh,asinh,atanh,exp,exp2,expm1,log,log2,log10,log1p,erf,erfc,gamma,lgamma)]
sin(1e22),cos(1e300),tan(pi/2),sin(pi),tan(pi/4)
log(1000,10),log10(1000),log2(2**1000),log(10**400)
gamma(0.5),gamma(-1.5),gamma(171.5),lgamma(-2.5)
gamma(0)
gamma(172)
sqrt(-1)
sqrt('a')
exp(1000)
log(0)
log(2,1)
log()
atanh(1)
pow(0,-1)
pow(10,400)
degrees(1),radians(1)
floor(-0.5),ceil(Fraction(7,2)),trunc(-1e20)
trunc('a')
fmod(-7,3),remainder(7,2)
frexp(10),ldexp(1,-1074),modf(-1.5)
ldexp(1,1.0)
factorial(25)
factorial(-1)
factorial(5.0)
comb(100,50),comb(3,5),perm(30,20),perm(4)
comb(-1,1)
gcd(),gcd(-12,18,10**30),lcm(4,-6),lcm(0,0)
isqrt(2**62-1),isqrt(10**1001)%1000
fsum([0.1]*10),fsum([1e100,1,-1e100]),fsum([1,2**-53,2**-106])
fsum([inf,-inf])
fsum([1e308,1e308])
prod([1,2.5,Fraction(1,2)],start=2)
sumprod([0.1]*10,[1]*10),sumprod([1,2],[3,4])
sumprod([1],[])
hypot(1,1,1),hypot(1e200,1e200),hypot(inf,nan),dist((1,2),[4,6])
isclose(1,1+1e-10),isclose(inf,inf),isclose(0,1e-9,abs_tol=1e-8)
nextafter(0,-1),nextafter(1,2,steps=3),ulp(1)
[getattr(cmath,f)(0.5-2j) for f in 'sqrt exp log log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh'.split()]
cmath.sqrt(-1),cmath.exp(pi*1j),cmath.polar(1j),cmath.rect(2,1),cmath.log(8,2)
cmath.log(0)
cmath.exp(1000)
cmath.atanh(1)
[cmath.sqrt(complex(x,y)) for x in SPECIAL for y in SPECIAL]
[cmath.acos(complex(x,y)) for x in SPECIAL for y in SPECIAL]
"""
for line in SOURCES.strip().splitlines():
    show(line)
