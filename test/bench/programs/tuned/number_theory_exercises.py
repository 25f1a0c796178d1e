"""Work through number theory exercises: factoring, primality, Pell equations and partitions."""
from math import gcd, isqrt

MODULUS = 1_000_000_007


def primes_below(limit):
    flags = [True] * limit
    for p in range(2, isqrt(limit) + 1):
        if flags[p]:
            for multiple in range(p * p, limit, p):
                flags[multiple] = False
    return [n for n in range(2, limit) if flags[n]]


BASES = primes_below(40)


def is_prime(n):
    for p in BASES:
        if n % p == 0:
            return n == p
    d, s = n - 1, 0
    while d % 2 == 0:
        d //= 2
        s += 1
    for a in BASES:
        x = pow(a, d, n)
        if x in (1, n - 1):
            continue
        for _ in range(s - 1):
            x = x * x % n
            if x == n - 1:
                break
        else:
            return False
    return True


def rho(n, c=1):
    def f(x):
        return (x * x + c) % n

    slow = fast = 2
    divisor = 1
    while divisor == 1:
        slow, fast = f(slow), f(f(fast))
        divisor = gcd(slow - fast, n)
    return divisor if divisor != n else rho(n, c=c + 1)


def factorise(n):
    if n == 1:
        return []
    for p in BASES:
        if n % p == 0:
            return [p] + factorise(n // p)
    if is_prime(n):
        return [n]
    divisor = rho(n)
    return sorted(factorise(divisor) + factorise(n // divisor))


def convergents_of_root(n):
    root = isqrt(n)
    m, d, a = 0, 1, root
    p0, p, q0, q = 1, root, 0, 1
    while True:
        yield p, q
        m = d * a - m
        d = (n - m * m) // d
        a = (root + m) // d
        p0, p = p, a * p + p0
        q0, q = q, a * q + q0


def pell(n):
    return next(x for x, y in convergents_of_root(n) if x * x - n * y * y == 1)


def partitions(limit):
    counts = [1]
    for n in range(1, limit + 1):
        total, k = 0, 1
        while (g := k * (3 * k - 1) // 2) <= n:
            term = counts[n - g]
            if g + k <= n:
                term += counts[n - g - k]
            total += term if k % 2 else -term
            k += 1
        counts.append(total)
    return counts[limit]


if __name__ == "__main__":
    print(sum(primes_below(1_500_000)))
    print(sum(factorise(n)[-1] for n in range(10**15, 10**15 + 1200)) % MODULUS)
    print(max((n for n in range(2, 16000) if isqrt(n) ** 2 != n), key=pell))
    print(sum(int(digit) for digit in str(partitions(15000))))
