"""Follow rain down a branching river with a pipeline of generators."""

from collections import deque
from itertools import groupby, islice

HOURS = 24 * 365 * 9


def rainfall(state):
    while True:
        state = (state * 75 + 74) % 65537
        yield from (0.0 for _ in range(state % 90))
        yield from storm(length=2 + state % 13, strength=1 + state % 7)


def storm(length, strength):
    for hour in range(length):
        yield strength * min(hour + 1, length - hour) / 2


def runoff(rain, release):
    stored = 0.0
    for amount in rain:
        stored += amount
        flow = stored * release
        stored -= flow
        yield flow


def delayed(flow, hours):
    yield from [0.0] * hours
    yield from flow


def river(order, seed):
    if order == 0:
        return runoff(rainfall(seed), release=0.04 + seed % 5 / 100)
    left = delayed(river(order - 1, 2 * seed), 3)
    right = delayed(river(order - 1, 2 * seed + 1), 7)
    return (a + b for a, b in zip(left, right))


def moving_average(values, width):
    window = deque(maxlen=width)
    for value in values:
        window.append(value)
        yield sum(window) / len(window)


def reservoir(capacity, steady_release):
    volume = outflow = 0.0
    while True:
        volume += yield outflow
        outflow = max(min(volume, steady_release), volume - capacity)
        volume -= outflow


def through(flow, dam):
    next(dam)
    for amount in flow:
        yield dam.send(amount)


def floods(flow, danger):
    for flooding, readings in groupby(flow, key=lambda value: value > danger):
        if flooding:
            spell = list(readings)
            yield len(spell), max(spell)


def main():
    for capacity in (0, 150, 600):
        flow = through(river(3, seed=11), reservoir(capacity, steady_release=6.0))
        gauge = moving_average(islice(flow, HOURS), 6)
        events = list(floods(gauge, danger=7.5))
        hours = sum(length for length, _ in events)
        peak = max((height for _, height in events), default=0)
        print(f"dam {capacity}: {len(events)} floods, {hours} hours, peak {peak:.2f}")


if __name__ == "__main__":
    main()
