"""int and bool: conversions, errors, identity and word boundaries."""

import sys


class Sub(int):
    pass


class Index:
    def __index__(self):
        return 7


big, thousand = 10**30, int("1000")


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
int()
int(' -1_000 ')
int('１２３')
int('0x_f',0)
int('0b1',16)
int('010',0)
int('0_0',0)
int('1__0')
int('_1')
int('z',36)
int(b'12')
int(b'x')
int('')
int('1.5')
int(1,2)
int('1',1)
int(base=2)
int(None)
int(1,2,3)
int(x=1)
int(1e22)
int(float('inf'))
int(float('nan'))
int(Index())
int('9'*4301)
len(str(10**4299))
str(10**4300)
len(hex(10**5000))
type(Sub('12')+1)
type(+Sub(3))
int(thousand) is thousand
+big is big
big+0 is big
big.real is big
1//0
1%0
divmod(big,0)
1/0
big**20/1
big**20/big**19
0**-1
2**-2
(-1)**big
1<<-1
1<<2**70
-big>>big
pow(3,-1,7)
pow(2,-1,4)
pow(2,5,-7)
pow(big,big,big+7)
pow(2,3,0)
pow(2.0,3,5)
round(25,-1)
round(35,-1)
round(-big-500,-3)
round(1,-100)
round(5,1.0)
round('a')
bin(-5)
oct(big)
hex(-2**63)
hex(1.0)
(258).to_bytes(2,'little')
(-129).to_bytes(1,signed=True)
(-1).to_bytes()
(1).to_bytes(1,'x')
int.from_bytes([255,0],signed=True)
int.from_bytes('a')
int.from_bytes(3)
type(Sub.from_bytes(b'a'))
bool.from_bytes(b'a')
big.bit_length(),big.bit_count()
[hash(n) for n in (-1,2**61-1,-2**61,big,-big)]
[sys.getsizeof(n) for n in (0,True,2**30,big)]
True&True,True|2,True^True,-True
bool(1,2)
bool(x=1)
list(vars(int))
list(vars(bool))
sys.int_info
"""
for line in SOURCES.strip().splitlines():
    show(line)

EDGES = [sign * (2**power + nudge) for power in (0, 31, 63, 64, 127, 128, 192, 255, 256) for nudge in (-1, 0, 1) for sign in (1, -1)]
for operator in ("+", "-", "*", "//", "%", "&", "|", "^", "<", "/"):
    apply = eval(f"lambda a, b: a {operator} b")
    print(operator, hash(tuple(apply(a, b) for a in EDGES for b in EDGES if b)))
print("shifts", hash(tuple((a << n, a >> n) for a in EDGES for n in (0, 1, 63, 64, 65, 128, 191, 300))))
