"""The decimal module as objects: its types, its contexts and its complaints."""
import collections.abc, copy, decimal, fractions, numbers, pickle, sys, threading, contextvars, warnings
from decimal import *

D = Decimal
c = Context()


class Money(Decimal):
    pass


class Index:
    def __index__(self):
        return 3


def assign(target, name, value):
    setattr(target, name, value)
    return getattr(target, name)


def put(mapping, key, value):
    mapping[key] = value
    return mapping[key]


def within(*args, **kwargs):
    with localcontext(*args, **kwargs) as local:
        return local


def elsewhere():
    seen = []
    thread = threading.Thread(target=lambda: seen.append(getcontext()))
    thread.start()
    thread.join()
    return seen


for source in r'''
Decimal.__mro__, Decimal.__basicsize__, Decimal.__flags__ & 0x7ffff, Context.__basicsize__
list(vars(Decimal))
list(vars(Context))
[name for name in vars(decimal) if name[0] != '_']
{type(v).__name__ for v in vars(Decimal).values()} == {'wrapper_descriptor', 'method_descriptor', 'classmethod_descriptor', 'getset_descriptor', 'builtin_function_or_method', 'str'}
Decimal.quantize, Decimal.__add__, Decimal.real, Context.prec, getcontext, getcontext.__module__, localcontext.__self__.__name__
type(c.flags).__mro__, sorted(vars(type(c.flags).__base__)), type(localcontext()), list(vars(type(localcontext())))
[(k.__name__, [b.__name__ for b in k.__bases__]) for k in c.flags]
DecimalTuple.__module__, DecimalTuple._fields, isinstance(D(1), numbers.Number), isinstance(D(1), numbers.Real)
[sys.getsizeof(D(10**n)) for n in (0, 50)], sys.getsizeof(D('1' * 200))
assign(Decimal, 'x', 1)
assign(D(1), 'x', 1)
assign(D(1), 'real', 1)
D(1)._int
D(), D(value='1.5'), D('1', None), D(True), D(-0.0), D(0.1), D(1e22), D(float('-inf')), D(float('-nan')), D(-2**70)
D(' 1_000.5\n'), D('１２.５'), D('_1__0_'), D('٣e٢'), D('\u30001'), D('.5'), D('5.'), D('+inFinity'), D('-sNaN012'), D('nan0')
D('1 0')
D('')
D('1e')
D('1\0')
D('一')
D('\u0130nf')
D('1\u30000')
D('1e9999999999999999999')
D('1e-9999999999999999999')
D('0e9999999999999999999')
D('1e999999999999999999'), D('1e-1999999999999999997')
D('10e999999999999999999')
D('x', Context(traps=[])), D('1e9999999999999999999', Context(traps=[]))
D(None)
D(b'1')
D(1j)
D(fractions.Fraction(1, 2))
D(1, 2)
D(1, None, 3)
D(x=1)
D((0, (1, 2), -1)), D([1, [0, 0, 7], 2]), D((0, (), 0)), D((1, (1,), 'F')), D((0, (1, 2), 'n')), D((0, (), 'N')), D((True, (True,), True))
D((0, (1,)))
D((2, (1,), 0))
D((0.0, (1,), 0))
D((10**30, (1,), 0))
D((0, (10,), 0))
D((0, ('1',), 0))
D((0, (10**30,), 0))
D((0, '12', 0))
D((0, (1,), 'x'))
D((0, (1,), 1.0))
D((0, (1,), 10**30))
D((0, (1,), 2**63 - 1))
D((0, (10,), 'F'))
D.from_float(2), D.from_float(0.25), type(Money.from_float(0.25)), type(Money(1) + 1), type(+Money(1)), type(D(Money(1)))
D.from_float('1')
(lambda d: (D(d) is d, copy.copy(d) is d, d.real is d, d.conjugate() is d, d.canonical() is d, +d is d, c.copy_decimal(d) is d))(D(5))
D(1) + 1.5
1.5 * D(1)
D(1) + '1'
D(1) + fractions.Fraction(1)
D(1).max(1.5)
D(1).max()
D(1).max(1, 2)
D(1).max(1, None, 3)
D(1).max(1, other=1)
D(1).max(1, x=1)
D(1).sqrt(1)
D(1).sqrt(None, None)
D(1).is_nan(1)
D(1).fma(1)
D(1).quantize(1, 'nearest')
D(1).quantize(1, 1)
D(1).quantize('0.1')
D(1).quantize(1, context=1)
D(1).to_integral_value(rounding=1)
D(1).copy_sign(1, 1)
D(1).__format__(1)
D(1).__format__()
D(1).__round__(1, 2)
D(1).__deepcopy__()
c.add(1)
c.add(1, 2, 3)
c.add(x=1, y=2)
c.add(1, '2')
c.abs()
c.abs(1, 2)
c.fma(1, 2)
c.power(1)
c.power(a=2, b=5, modulo=7), c.power(2, 5, None), pow(D(2), 5, 7), pow(2, D(5), 7), pow(2, 5, D(7))
pow(D(2), 5, 7.0)
c.is_canonical(1)
c.canonical(1)
c.is_finite('1')
c.Etiny(), c.Etop(), c.radix(), c.copy_decimal(3), c.number_class(0), c.to_sci_string(10), c.divmod(7, 2)
c.create_decimal(), Context(3).create_decimal('1.2345'), Context(3).create_decimal(12345), Context(3).create_decimal(0.1), Context(3).create_decimal((0, (1, 2, 3, 4), 0))
c.create_decimal(' 1')
c.create_decimal('1_0')
c.create_decimal(None)
c.create_decimal(1, 2)
Context(3).create_decimal('NaN1234')
Context(3).create_decimal(D('NaN1234'))
Context(3).create_decimal_from_float(0.1), Context(3).create_decimal_from_float(12345)
c.create_decimal_from_float('1')
D(1) == 1.0, D('0.1') < 0.1, D(1) == 1 + 0j, D(1) == 1j, D('0.5') == fractions.Fraction(1, 2), D('0.3') < fractions.Fraction(1, 3), D(1) == '1'
D('inf') > fractions.Fraction(10**40), D('1e999999999999999999') > fractions.Fraction(1, 300)
D(1) < 1j
D(1) < '1'
D('nan') == 1, D('nan') != D('nan')
D('nan') < 1
D('snan') == 1
hash(D('1.5')) == hash(1.5), hash(D(-1)), hash(D('1e400')) == hash(10**400), hash(D('-inf')), hash(D('1e-999999'))
hash(D('snan'))
int(D('-2.9')), round(D('2.5')), round(D('2.675'), 2), round(D('1234'), -2), D('-2.1').__ceil__(), D('-2.1').__floor__(), int(D('1e-999999')), int(D('0e999999'))
int(D('nan'))
round(D('inf'))
round(D(1), 1.0)
round(D(1), Index())
round(D(1), 10**30)
round(D(1), 40)
round(D(1), -2**63)
float(D('1e400')), float(D('-nan')), float(D('0.1')), float(D('-0')), complex(D('1.5')), D(1).imag
float(D('snan'))
D('-1.250').as_integer_ratio(), D('1e3').as_integer_ratio(), D('0.00').as_integer_ratio()
D('nan').as_integer_ratio()
D('inf').as_integer_ratio()
D('-1.50').as_tuple(), D('inf').as_tuple(), D('nan').as_tuple(), D('snan12').as_tuple(), D(0).as_tuple()
D('1.5').__reduce__(), Money(1).__reduce__(), pickle.loads(pickle.dumps(D('1.50'))), pickle.loads(pickle.dumps(BasicContext))
c.__reduce__()
Context(5, ROUND_UP, -9, 9, 0, 1, [Inexact], [Rounded, Clamped])
Context(flags={k: 1 for k in c.flags}, traps=c.flags)
Context(flags={})
Context(flags=(Inexact,))
Context(flags=[1])
Context(flags=[ConversionSyntax])
Context(traps={k: 1 for k in range(9)})
Context(0)
Context(1.5)
Context(Index())
Context(10**30)
Context(Emin=1)
Context(Emax=-1)
Context(capitals=2)
Context(clamp=2)
Context(rounding='up')
Context(precision=1)
Context(*range(9))
assign(c, 'precision', 1)
assign(c, 'prec', None)
assign(c, 'flags', [Inexact])
assign(c, 'traps', DefaultContext.traps)
assign(c, 'add', 1)
delattr(c, 'prec')
hasattr(Context, 'flags'), 'flags' in dir(c), c.flags is c.flags, c == c.copy(), type(type('C', (Context,), {})().copy())
c.flags
len(c.flags), c.flags[Inexact], put(c.flags, Inexact, 'yes'), c.flags == dict(c.flags), c.flags != c.traps, c.flags == 1, type(iter(c.flags))
c.flags.copy()
c.flags[1]
put(c.flags, 1, 1)
c.flags.pop(Inexact)
c.flags < c.flags
hash(c.flags)
len(type(c.flags)())
type(localcontext())()
setcontext(1)
setcontext()
setcontext(context=c)
setcontext(ExtendedContext), getcontext() is ExtendedContext, getcontext(), setcontext(c), getcontext() is c, setcontext(Context())
within(prec=3, rounding=ROUND_UP), within(BasicContext), getcontext().prec
within(1)
within(prec=0)
within(digits=1)
localcontext().__enter__(1)
elsewhere()
contextvars.Context().run(getcontext)
[v.name for v in contextvars.copy_context()]
within(capitals=0).to_sci_string(D('1e10')), within(capitals=0).to_eng_string(D('1e10'))
[format(D('-1234.5678'), s) for s in ('', 'f', '.2f', ',.1f', '015,.2f', 'e', '.2E', 'g', '.3G', '.0g', '%', '.1%', 'n', '中^15', '=+12', '<12', 'z.0f', ' ', '\0>12')]
[format(D(v), s) for v in ('nan12', '-inf', '-0.001', '0e5', '1e-9') for s in ('010', '>8F', 'z.1f', '%', '.2e', 'G')]
format(D(1), 'd')
format(D(1), '_')
format(D(1), '#f')
format(D(1), '<010')
format(D(1), '00')
format(D(1), '.f')
format(D(1), '.02f')
format(D(1), ',n')
format(D(1), 'N')
format(D(1), 'z#f')
format(D(1), 'zd')
format(D(1), '1' * 30)
format(D(1), '.' + '9' * 18 + 'e')
format(D(1), '\ud800>3')
D(1).__format__('n', 1)
Context(MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN).divide(1, 8), Context(MAX_PREC).sqrt(D('2.25')), Context(MAX_PREC).multiply(10**30, 3)
Context(MAX_PREC).divide(1, 3)
Context(MAX_PREC, Emax=MAX_EMAX).add(D('1e99999999999999'), 1)
int(D('1e99999999999999'))
'''.strip().split('\n'):
    try:
        print(source[:70], '->', ascii(eval(source)))
    except Exception as error:
        print(source[:70], '=>', type(error).__name__, ascii(str(error)))
