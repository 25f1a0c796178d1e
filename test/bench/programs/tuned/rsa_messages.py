"""Textbook RSA: find primes, make keys, send messages, and break a weak key."""
import random
from math import gcd

SIZE = 46

rng = random.Random(1977)


def sieve(limit):
    flags = [True] * limit
    for n in range(2, int(limit**0.5) + 1):
        if flags[n]:
            for multiple in range(n * n, limit, n):
                flags[multiple] = False
    return [n for n in range(2, limit) if flags[n]]


SMALL_PRIMES = sieve(1000)


def is_probable_prime(n, rounds=6):
    if any(n % p == 0 for p in SMALL_PRIMES):
        return n in SMALL_PRIMES
    d, s = n - 1, 0
    while d % 2 == 0:
        d //= 2
        s += 1
    for _ in range(rounds):
        x = pow(rng.randrange(2, n - 1), d, n)
        if x in (1, n - 1):
            continue
        for _ in range(s - 1):
            x = x * x % n
            if x == n - 1:
                break
        else:
            return False
    return True


def random_prime(bits):
    while True:
        candidate = rng.getrandbits(bits) | 1 << bits - 1 | 1
        if is_probable_prime(candidate):
            return candidate


def inverse(a, modulus):
    x, next_x, r, next_r = 0, 1, modulus, a
    while next_r:
        q = r // next_r
        x, next_x = next_x, x - q * next_x
        r, next_r = next_r, r - q * next_r
    return x % modulus


def power(base, exponent, modulus):
    result = 1
    while exponent:
        if exponent & 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent >>= 1
    return result


def make_keys(bits, e=65537):
    while True:
        p, q = random_prime(bits // 2), random_prime(bits // 2)
        phi = (p - 1) * (q - 1)
        if p != q and gcd(e, phi) == 1:
            return p * q, e, inverse(e, phi)


def pollard_rho(n, c=1):
    x = y = 2
    d = 1
    while d == 1:
        x = (x * x + c) % n
        y = (y * y + c) % n
        y = (y * y + c) % n
        d = gcd(abs(x - y), n)
    return d if d != n else pollard_rho(n, c + 1)


check = 0
message = b"Meet me by the old oak tree at half past nine. " * 8
for _ in range(SIZE):
    n, e, d = make_keys(bits=512)
    blocks = [int.from_bytes(message[i:i + 47], "big") for i in range(0, len(message), 47)]
    secret = [power(block, e, n) for block in blocks]
    assert b"".join(power(c, d, n).to_bytes(47, "big") for c in secret) == message
    weak, _, _ = make_keys(bits=56)
    check = (check + sum(secret) + pollard_rho(weak)) % 1_000_000_007
print(check)
