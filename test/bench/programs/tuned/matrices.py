def multiply(a, b):
    n = len(a)
    result = [[0.0] * n for _ in range(n)]
    for i in range(n):
        row, out = a[i], result[i]
        for j in range(n):
            total = 0.0
            for k in range(n):
                total += row[k] * b[k][j]
            out[j] = total
    return result

m = [[(i * j % 7) / 300 for j in range(130)] for i in range(130)]
print(round(sum(map(sum, multiply(multiply(m, m), multiply(m, m)))), 6))
