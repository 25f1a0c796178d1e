"""Heat in a metal plate: explicit time steps, and a steady rod by Gaussian elimination."""
import math

SIZE = 670
N = 60


def make_plate(n):
    plate = [[20.0] * n for _ in range(n)]
    for j in range(n):
        plate[0][j] = 20.0 + 80.0 * math.sin(math.pi * j / (n - 1))
    return plate


def step(plate, alpha=0.2):
    n = len(plate)
    new = [row[:] for row in plate]
    change = 0.0
    for i in range(1, n - 1):
        for j in range(1, n - 1):
            around = plate[i - 1][j] + plate[i + 1][j] + plate[i][j - 1] + plate[i][j + 1]
            delta = alpha * (around - 4 * plate[i][j])
            new[i][j] += delta
            change = max(change, abs(delta))
    return new, change


def solve(a, b):
    n = len(b)
    for k in range(n):
        pivot = max(range(k, n), key=lambda i: abs(a[i][k]))
        a[k], a[pivot] = a[pivot], a[k]
        b[k], b[pivot] = b[pivot], b[k]
        for i in range(k + 1, n):
            factor = a[i][k] / a[k][k]
            for j in range(k, n):
                a[i][j] -= factor * a[k][j]
            b[i] -= factor * b[k]
    x = [0.0] * n
    for i in reversed(range(n)):
        x[i] = (b[i] - sum(a[i][j] * x[j] for j in range(i + 1, n))) / a[i][i]
    return x


def steady_rod(sources):
    n = len(sources)
    a = [[2.0 if i == j else -1.0 if abs(i - j) == 1 else 0.0 for j in range(n)] for i in range(n)]
    return solve(a, [s / 1000 for s in sources])


def simpson(values, h=1.0):
    if len(values) % 2 == 0:
        values = values[:-1]
    return h / 3 * (values[0] + values[-1] + 4 * sum(values[1:-1:2]) + 2 * sum(values[2:-1:2]))


def main():
    plate = make_plate(N)
    rods = 0.0
    for tick in range(SIZE):
        plate, change = step(plate)
        if tick % 25 == 0:
            rods += simpson(steady_rod(plate[3]))
    heat = simpson([simpson(row) for row in plate])
    print(f"{heat:.3f} {change:.6f} {rods:.3f}")


if __name__ == "__main__":
    main()
