limit = 2_000_000
is_prime = [True] * limit
total = 0
for n in range(2, limit):
    if is_prime[n]:
        total += n
        for multiple in range(n * n, limit, n):
            is_prime[multiple] = False
print(total)
