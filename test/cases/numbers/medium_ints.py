"""Every operator at the edges of one to five machine words."""
import operator
import random
import zlib

rng = random.Random(3)
sizes = [0, 1, 3, 2**32] + [2**bits + d for bits in (63, 64, 127, 128, 192, 256) for d in (-1, 0, 1)]
sizes += [rng.getrandbits(bits) for bits in (40, 64, 65, 90, 128, 129, 200, 256, 300, 1000)]
sizes += [2**128 - 2**64, 2**191 + 2**64 - 1, (2**53 + 1) << 70, ((2**53 + 1) << 70) + 1, 2**1024 - 2**970, 2**1024 - 2**970 - 1]
numbers = sizes + [-n for n in sizes]


def attempt(function, *args):
    try:
        return function(*args)
    except (ArithmeticError, ValueError) as error:
        return error


def show(name, results):
    print(name, zlib.crc32(repr(results).encode()))


for name in "add sub mul floordiv mod truediv and_ or_ xor lt eq".split():
    show(name, [attempt(getattr(operator, name), a, b) for a in numbers for b in numbers])
show("divmod", [attempt(divmod, a, b) for a in numbers for b in numbers])
for name in ("lshift", "rshift"):
    show(name, [attempt(getattr(operator, name), a, n) for a in numbers for n in (-1, 0, 1, 63, 64, 65, 127, 128, 129)])
show("float", [attempt(float, a) for a in numbers])
