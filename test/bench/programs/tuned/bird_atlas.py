"""Compare bird surveys between map squares and choose sites for reserves."""

import random
from collections import Counter, defaultdict
from itertools import combinations

COLOURS = ("grey", "red", "black", "golden", "spotted", "little", "great", "pied")
FAMILIES = ("owl", "tern", "finch", "heron", "wren", "plover", "duck", "lark", "gull")
SPECIES = [f"{colour} {family}" for family in FAMILIES for colour in COLOURS]
SIDE = 16


def survey(rng):
    atlas = {}
    for x in range(SIDE):
        for y in range(SIDE):
            likely = SPECIES[2 * x : 2 * x + 20] + SPECIES[4 * y : 4 * y + 12]
            atlas[x, y] = set(rng.choices(likely, k=22))
    return atlas


def ranges_of(atlas):
    ranges = defaultdict(set)
    for square, birds in atlas.items():
        for bird in birds:
            ranges[bird].add(square)
    return ranges


def companions(atlas):
    together = Counter()
    for birds in atlas.values():
        for pair in combinations(sorted(birds), 2):
            together[pair] += 1
    return together


def similar_squares(atlas):
    links = {}
    for (a, first), (b, second) in combinations(atlas.items(), 2):
        shared = first & second
        if len(shared) > 5 and len(shared) / len(first | second) >= 0.45:
            links.setdefault(a, set()).add(b)
            links.setdefault(b, set()).add(a)
    return links


def count_regions(links):
    unseen, regions = set(links), 0
    while unseen:
        edge = {unseen.pop()}
        while edge:
            edge = {near for square in edge for near in links[square]} & unseen
            unseen -= edge
        regions += 1
    return regions


def choose_reserves(atlas):
    unprotected = set().union(*atlas.values())
    reserves = []
    while unprotected:
        best = max(atlas, key=lambda square: len(atlas[square] & unprotected))
        unprotected -= atlas[best]
        reserves.append(best)
    return reserves


def main():
    rng = random.Random(77)
    previous, pairs = ranges_of(survey(rng)), Counter()
    regions, reserves, turnover = [], [], 0
    for _year in range(16):
        atlas = survey(rng)
        ranges = ranges_of(atlas)
        for bird in ranges.keys() | previous.keys():
            turnover += len(ranges[bird] ^ previous[bird])
        pairs.update(companions(atlas))
        regions.append(count_regions(similar_squares(atlas)))
        reserves.append(len(choose_reserves(atlas)))
        previous = ranges
    print("regions:", regions)
    print("reserves:", reserves)
    print("turnover:", turnover, "pairs:", len(pairs), pairs.most_common(1))


if __name__ == "__main__":
    main()
