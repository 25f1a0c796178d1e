def primes(limit):
    composite = [False] * limit
    for n in xrange(2, limit):
        if not composite[n]:
            yield n
            for multiple in xrange(n * n, limit, n):
                composite[multiple] = True


def steps(n):
    count = 0
    while n != 1:
        n = 3 * n + 1 if n % 2 else n / 2
        count += 1
    return count


print sum(primes(1500000)), max(steps(p) for p in primes(400000))
