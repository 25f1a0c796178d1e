"""Combine stock resistors in series and parallel to approach awkward values."""
from bisect import bisect_left
from enum import IntEnum
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations_with_replacement
from numbers import Rational
from operator import attrgetter, or_

Colour = IntEnum("Colour", "BLACK BROWN RED ORANGE YELLOW GREEN BLUE VIOLET GREY WHITE", start=0)
E6 = (10, 15, 22, 33, 47, 68)


def as_network(value):
    if isinstance(value, Network):
        return value
    if isinstance(value, Rational):
        return Resistor(value)
    raise TypeError(f"cannot wire up {value!r}")


class Network:
    def __add__(self, other):
        return Series(self, as_network(other))

    def __radd__(self, other):
        return Series(as_network(other), self)

    def __or__(self, other):
        return Parallel(self, as_network(other))


class Resistor(Network):
    def __init__(self, ohms):
        self.ohms = Fraction(ohms)

    @classmethod
    def from_bands(cls, first, second, multiplier=Colour.BLACK):
        return cls((first * 10 + second) * 10 ** multiplier)

    def __len__(self):
        return 1

    def __str__(self):
        return f"{float(self.ohms):g}Ω"


class Combination(Network):
    sign = "?"

    def __init__(self, *parts):
        self.parts = parts

    def __len__(self):
        return sum(len(part) for part in self.parts)

    def __str__(self):
        return "(" + f" {self.sign} ".join(str(part) for part in self.parts) + ")"


class Series(Combination):
    sign = "+"

    @cached_property
    def ohms(self):
        return sum(part.ohms for part in self.parts)


class Parallel(Combination):
    sign = "|"

    @cached_property
    def ohms(self):
        return 1 / sum(1 / part.ohms for part in self.parts)


def networks(stock):
    yield from stock
    for a, b in combinations_with_replacement(stock, 2):
        for pair in (a + b, a | b):
            yield pair
            for c in stock:
                yield pair + c
                yield pair | c


def closest(catalogue, target):
    i = bisect_left(catalogue, target, key=attrgetter("ohms"))
    return min(catalogue[max(i - 1, 0):i + 1], key=lambda net: abs(net.ohms - target))


def main():
    stock = [Resistor.from_bands(Colour(value // 10), Colour(value % 10), multiplier=band)
             for band in list(Colour)[:4] for value in E6]
    simplest = {}
    for net in networks(stock):
        if net.ohms not in simplest or len(net) < len(simplest[net.ohms]):
            simplest[net.ohms] = net
    catalogue = sorted(simplest.values(), key=attrgetter("ohms"))
    exact = sum(closest(catalogue, target).ohms == target for target in range(10, 6000))
    print(len(catalogue), "distinct values;", exact, "targets met exactly")
    for target in (314, 2718):
        net = closest(catalogue, target)
        print(f"{target}: {net} = {float(net.ohms):.3f}")
    ladder = Resistor(100)
    for _ in range(40):
        ladder = 100 + (ladder | 100)
    print("ladder:", ladder.ohms, "whole stock in parallel:", reduce(or_, stock).ohms)


if __name__ == "__main__":
    main()
