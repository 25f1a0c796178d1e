"""Simulate heat spreading through a metal plate, then solve for its steady state."""
import math

SIZE = 48
STEPS = 1000
ALPHA = 0.2


def make_plate(n):
    plate = [[20.0] * n for _ in range(n)]
    for j in range(n):
        plate[0][j] = 20.0 + 80.0 * math.sin(math.pi * j / (n - 1))
        plate[n - 1][j] = 5.0
    return plate


def time_step(old, new, n):
    for i in range(1, n - 1):
        above = old[i - 1]
        row = old[i]
        below = old[i + 1]
        for j in range(1, n - 1):
            flow = above[j] + below[j] + row[j - 1] + row[j + 1] - 4 * row[j]
            new[i][j] = row[j] + ALPHA * flow


def relax(plate, n, omega=1.0, tolerance=1e-6):
    sweeps = 0
    while True:
        worst = 0.0
        for i in range(1, n - 1):
            for j in range(1, n - 1):
                mean = (plate[i - 1][j] + plate[i + 1][j] + plate[i][j - 1] + plate[i][j + 1]) / 4
                change = omega * (mean - plate[i][j])
                plate[i][j] += change
                if abs(change) > worst:
                    worst = abs(change)
        sweeps += 1
        if worst < tolerance:
            return sweeps


def average(plate):
    total = 0.0
    for row in plate:
        total += sum(row)
    return total / len(plate) ** 2


def main():
    plate = make_plate(SIZE)
    spare = make_plate(SIZE)
    for step in range(STEPS):
        time_step(plate, spare, SIZE)
        plate, spare = spare, plate
    print("transient %.5f" % average(plate))

    for omega in (1.7, 1.8, 1.9):
        plate = make_plate(SIZE)
        sweeps = relax(plate, SIZE, omega=omega)
        print("omega %.1f: %d sweeps, mean %.4f" % (omega, sweeps, average(plate)))


if __name__ == "__main__":
    main()
