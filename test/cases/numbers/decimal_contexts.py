"""Every operation of a context, on seeded operands near the edges of words and of the context: a digest of results and flags."""
import collections, hashlib, random
from decimal import *

random.seed(12)
chance, pick, between = random.random, random.choice, random.randint
ROUNDINGS = [ROUND_UP, ROUND_DOWN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_05UP]
UNARY = '''abs exp ln log10 minus next_minus next_plus normalize plus to_integral_exact to_integral_value sqrt is_normal
    is_subnormal logb logical_invert number_class to_sci_string to_eng_string create_decimal'''.split()
BINARY = '''add subtract multiply divide divide_int divmod remainder remainder_near power quantize compare compare_signal compare_total
    compare_total_mag max max_mag min min_mag next_toward logical_and logical_or logical_xor rotate same_quantum scaleb shift'''.split()


def digits():
    n = pick([1, 1, 2, 3, 9, 18, 19, 20, 28, 29, 38, 39, 40, between(1, 100)])
    return pick([
        '0', '9' * n, '1' + '0' * n, '1' + '0' * n + pick('159'), format(random.getrandbits(n), 'b'), f'{between(1, 99)}5' + '0' * n,
        str(2 ** pick([63, 64, 127, 128]) + between(-1, 1)), str(between(1, 10**n) ** 2), *[str(between(1, 10**n))] * 6])


def operand(context):
    sign, kind, written = pick(['', '', '-']), chance(), digits()
    if kind < 0.04:
        return Decimal(sign + pick(['Inf', 'Inf', 'NaN', 'sNaN', 'NaN' + written, 'sNaN' + written]))
    if kind < 0.2:
        return Decimal(sign + pick([str(between(0, 30))] * 4 + ['1.00', '.5', '1e1', '2.0']))
    exponent = pick([0, 0, -2, -len(written), 1 - len(written), between(-10, 10), between(-60, 60),
                     context.Emax - len(written) + between(-2, 1), context.Emin - len(written) + between(-context.prec - 2, 3)])
    return Decimal(f'{sign}{written}e{exponent}')


def specification():
    parts = (['', '', '<', '^', '=', '*<', '0=', '中^'], ['', '', '+', ' '], [''] * 8 + ['z', '#'], ['', '', '0'], ['', str(between(0, 30))],
             ['', '', ','], ['', f'.{between(0, 12)}'], ['', *'eEfFgG%n'])
    return ''.join(map(pick, parts))


CONVERSIONS = {
    'format': lambda a, b: format(a, specification()), 'hash': lambda a, b: a.is_nan() or hash(a), 'int': lambda a, b: (int(a), round(a)),
    'float': lambda a, b: Decimal(float(a)), 'round': lambda a, b: round(a, between(-3, 5)), 'ratio': lambda a, b: a.as_integer_ratio(),
    'tuple': lambda a, b: Decimal(a.as_tuple()), 'order': lambda a, b: (a == b, a < b, a >= float(b)), 'fma': lambda a, b: a.fma(b, -a),
    'pow3': lambda a, b: pow(a, b, between(1, 10**9)),
}
digests = collections.defaultdict(hashlib.md5)
for name in (UNARY + BINARY + list(CONVERSIONS)) * 400:
    limit = pick([9, 99] if name in CONVERSIONS else [9, 99, 999_999, MAX_EMAX])
    model = Context(pick([1, 2, 9, 19, 28, 28, 38, 39, between(1, 120)]), pick(ROUNDINGS), -limit, limit, between(0, 1), chance() < 0.2, [], [])
    operands = operand(model), operand(model)
    with localcontext(model) as context:
        try:
            result = CONVERSIONS[name](*operands) if name in CONVERSIONS else getattr(context, name)(*operands[:1 if name in UNARY else 2])
        except (ValueError, OverflowError) as error:
            result = error
        digests[name].update(repr((result, context)).encode())
for name, digest in digests.items():
    print(name, digest.hexdigest()[:12])

# Far past two words.
getcontext().prec = 700
for result in Decimal(2).sqrt(), Decimal(2).ln(), Decimal(2).exp(), Decimal(2).log10(), Decimal(2) ** Decimal('0.3'), 1 / Decimal(7) ** 900:
    print(str(result)[-40:])
