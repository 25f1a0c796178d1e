"""Rank the finishers of a marathon overall, by age group, by club and by split."""

import random
from bisect import bisect_left
from collections import namedtuple
from functools import cmp_to_key
from heapq import nsmallest
from itertools import groupby
from operator import attrgetter, itemgetter

Runner = namedtuple("Runner", "bib name age club half finish")
SYLLABLES = ("an", "bel", "cor", "da", "el", "fin", "go", "har", "is", "jo", "ka")


def make_field(size, rng):
    names = [(a + b + c).title() for a in SYLLABLES for b in SYLLABLES for c in "nst"]
    field = []
    for bib in range(size):
        half = rng.randrange(3900, 9000)
        finish = 2 * half + rng.randrange(-200, 1500)
        field.append(Runner(bib, rng.choice(names), 18 + bib % 57, bib % 211, half, finish))
    return field


def merge_sort(values):
    """Return the values in order and the number of pairs that were out of order."""
    if len(values) < 2:
        return values, 0
    middle = len(values) // 2
    left, left_swaps = merge_sort(values[:middle])
    right, right_swaps = merge_sort(values[middle:])
    merged, swaps, i, j = [], left_swaps + right_swaps, 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            swaps += len(left) - i
            j += 1
    return merged + left[i:] + right[j:], swaps


def compare_pacing(a, b):
    return a.finish * b.half - b.finish * a.half or a.bib - b.bib


def club_table(field):
    ordered = sorted(field, key=attrgetter("club", "finish"))
    totals = [
        (club, sum(nsmallest(4, (runner.finish for runner in members))))
        for club, members in groupby(ordered, key=attrgetter("club"))
    ]
    return sorted(totals, key=itemgetter(1))


def fingerprint(runners):
    return sum(place * runner.bib for place, runner in enumerate(runners)) % 1000003


def main():
    field = make_field(30000, random.Random(42))
    overall = sorted(field, key=lambda runner: (runner.finish, runner.name))
    by_age = sorted(overall, key=lambda runner: runner.age // 5, reverse=True)
    by_name = sorted(field, key=lambda runner: (runner.name.lower(), -runner.age))
    by_pacing = sorted(field, key=cmp_to_key(compare_pacing))
    at_half = sorted(field, key=attrgetter("half"))
    times, overtakes = merge_sort([runner.finish for runner in at_half])
    print("winner:", overall[0].name, overall[0].finish, "overtakes:", overtakes)
    print("inside 3, 4, 5 hours:", [bisect_left(times, h * 3600) for h in (3, 4, 5)])
    print("clubs:", club_table(field)[:3])
    print("lists:", [fingerprint(r) for r in (overall, by_age, by_name, by_pacing)])


if __name__ == "__main__":
    main()
