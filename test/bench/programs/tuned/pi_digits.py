"""Compute the digits of pi in three ways and check that they agree."""
from collections import Counter
from itertools import groupby, islice
from math import isqrt

GUARD = 10


def spigot():
    """Gibbons' unbounded spigot."""
    q, r, t, k, n, m = 1, 0, 1, 1, 3, 3
    while True:
        if 4 * q + r - t < n * t:
            yield n
            q, r, n = 10 * q, 10 * (r - n * t), 10 * (3 * q + r) // t - 10 * n
        else:
            q, r, t, n = q * k, (2 * q + r) * m, t * m, (q * (7 * k + 2) + r * m) // (t * m)
            k += 1
            m += 2


def arccot(x, unity):
    total = power = unity // x
    divisor = 3
    sign = -1
    while power:
        power //= x * x
        total += sign * (power // divisor)
        sign = -sign
        divisor += 2
    return total


def machin(digits):
    unity = 10 ** (digits + GUARD)
    pi = 4 * (4 * arccot(5, unity) - arccot(239, unity))
    return pi // 10 ** GUARD


def split(a, b):
    if b - a == 1:
        p = -(6 * a - 5) * (2 * a - 1) * (6 * a - 1)
        q = 10939058860032000 * a ** 3
        return p, q, p * (545140134 * a + 13591409)
    middle = (a + b) // 2
    p1, q1, r1 = split(a, middle)
    p2, q2, r2 = split(middle, b)
    return p1 * p2, q1 * q2, q2 * r1 + p1 * r2


def chudnovsky(digits):
    unity = 10 ** (digits + GUARD)
    _, q, r = split(1, digits // 14 + 3)
    pi = 426880 * isqrt(10005 * unity * unity) * q // (13591409 * q + r)
    return pi // 10 ** GUARD


def longest_run(text):
    runs = ("".join(group) for _, group in groupby(text))
    return max(runs, key=len)


def main():
    dripped = "".join(str(digit) for digit in islice(spigot(), 2800))
    agreed = 0
    for digits in range(200, 4001, 200):
        if machin(digits) == chudnovsky(digits):
            agreed += 1
    text = str(chudnovsky(4000))
    run = longest_run(text)
    print(f"pi = {text[0]}.{text[1:31]}...{text[-10:]}")
    print("series agree at", agreed, "precisions; spigot agrees:", text.startswith(dripped))
    print("longest run:", run, "at decimal", text.index(run))
    print("commonest digits:", Counter(text).most_common(3))


if __name__ == "__main__":
    main()
