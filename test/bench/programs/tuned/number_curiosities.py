"""Work out some classics of number theory, from word-sized to enormous."""

from math import gcd, isqrt

MODULUS = 2**61 - 1


def solve_pell(n):
    """Return the smallest x and y with x*x - n*y*y == 1."""
    root = isqrt(n)
    offset, divisor, term = 0, 1, root
    x, previous_x, y, previous_y = root, 1, 1, 0
    while x * x - n * y * y != 1:
        offset = divisor * term - offset
        divisor = (n - offset * offset) // divisor
        term = (root + offset) // divisor
        x, previous_x = term * x + previous_x, x
        y, previous_y = term * y + previous_y, y
    return x, y


def arccot(x, unity):
    power = total = unity // x
    n, sign = 3, -1
    while power:
        power //= x * x
        total += sign * (power // n)
        n, sign = n + 2, -sign
    return total


def pi_scaled(digits):
    unity = 10 ** (digits + 10)
    return 4 * (4 * arccot(5, unity) - arccot(239, unity)) // 10**10


def is_mersenne_prime(exponent):
    candidate = (1 << exponent) - 1
    value = 4
    for _ in range(exponent - 2):
        value = (value * value - 2) % candidate
    return value == 0


def hailstone_steps(n):
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n & 1 else n >> 1
        steps += 1
    return steps


def harmonic(count):
    top, bottom = 0, 1
    for n in range(1, count + 1):
        top, bottom = top * n + bottom, bottom * n
        common = gcd(top, bottom)
        top, bottom = top // common, bottom // common
    return top, bottom


def main():
    solutions = {n: solve_pell(n) for n in range(2, 8000) if isqrt(n) ** 2 != n}
    digest = 0
    for x, y in solutions.values():
        digest = (digest * 1000000007 + x + y) % MODULUS
    print("hardest Pell equation:", max(solutions, key=solutions.get), digest)
    print(f"digits of pi up to place 9000: ...{pi_scaled(9000) % 10**15:015d}")
    primes = [p for p in range(3, 1000) if all(p % d for d in range(2, isqrt(p) + 1))]
    print("Mersenne exponents:", [p for p in primes if is_mersenne_prime(p)])
    print("hailstone steps:", sum(hailstone_steps(10**19 + i) for i in range(2500)))
    top, bottom = harmonic(3000)
    print("harmonic sum:", top * 10**18 // bottom, bottom.bit_length())


if __name__ == "__main__":
    main()
