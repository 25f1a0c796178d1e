def longest_collatz(limit):
    best = start = 0
    for first in range(1, limit):
        n, steps = first, 0
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        if steps > best:
            best, start = steps, first
    return start, best

print(longest_collatz(80_000))
