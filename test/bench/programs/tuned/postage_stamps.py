"""Explore the ways of making up postage from a drawer of stamps."""
import heapq
from functools import cache
from itertools import combinations, takewhile

STAMPS = [1, 2, 5, 10, 20, 50, 85, 100, 135, 200, 320]
ROOM_ON_ENVELOPE = 4


def make_counter(stamps):
    @cache
    def fewest(amount):
        if amount == 0:
            return ()
        options = [fewest(amount - s) + (s,) for s in stamps if s <= amount]
        return min(options, key=len)
    return fewest


def greedy(amount, stamps):
    used = []
    for stamp in sorted(stamps, reverse=True):
        while amount >= stamp:
            amount -= stamp
            used.append(stamp)
    return used


def selections(amount, stamps, room):
    if amount == 0:
        yield []
    elif room > 0:
        for i, stamp in enumerate(takewhile(lambda s: s <= amount, stamps)):
            for rest in selections(amount - stamp, stamps[i:], room - 1):
                yield [stamp] + rest


# How many different handfuls of stamps add up to a large amount?
limit = 50000
ways = [1] + [0] * limit
for stamp in STAMPS:
    for amount in range(stamp, limit + 1):
        ways[amount] += ways[amount - stamp]
print(f"handfuls worth 500: {ways[500]:,}; worth {limit}: {ways[limit]:,}")

# And how many rows, if the order of sticking them on matters?
rows = [1]
for amount in range(1, 3001):
    rows.append(sum(rows[amount - s] for s in STAMPS if s <= amount))
print("rows worth 3000:", len(str(rows[-1])), "digits, ending in", rows[-1] % 10 ** 12)

# Always taking the biggest stamp is not always best.
fewest = make_counter(STAMPS)
wasted = {}
for amount in range(1, 5001):
    extra = len(greedy(amount, STAMPS)) - len(fewest(amount))
    if extra > 0:
        wasted[amount] = extra
print("greedy loses", len(wasted), "times, worst at", heapq.nlargest(3, wasted, key=wasted.get))

parcel = list(selections(445, STAMPS, room=8))
print(len(parcel), "ways to stamp a parcel, for example", min(parcel, key=len))

# Which five values cover the longest unbroken range on one envelope?
best_reach = 0
best_values = None
for others in combinations(range(2, 29), 4):
    values = (1, *others)
    totals = {0}
    for _ in range(ROOM_ON_ENVELOPE):
        totals |= {total + value for total in totals for value in values}
    reach = 0
    while reach + 1 in totals:
        reach += 1
    if reach > best_reach:
        best_reach = reach
        best_values = values
print("stamps", best_values, "cover every amount up to", best_reach)
