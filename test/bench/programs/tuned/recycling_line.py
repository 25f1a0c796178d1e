"""Unpack household waste and route each piece by the interfaces it supports."""

import random
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sized
from numbers import Integral, Real


class Meltable(ABC):
    @abstractmethod
    def melting_point(self): ...


class Compostable(ABC):
    @abstractmethod
    def rot(self): ...

    @classmethod
    def __subclasshook__(cls, other):
        if cls is Compostable and any("rot" in vars(base) for base in other.__mro__):
            return True
        return NotImplemented


class Hazardous(ABC):
    @abstractmethod
    def make_safe(self): ...


class Item:
    def __init__(self, grams):
        self.grams = grams


class Can(Item, Meltable):
    def melting_point(self):
        return 660


class Jar(Item, Meltable):
    def melting_point(self):
        return 1500


class Peel(Item):
    def rot(self):
        return self.grams // 3


@Hazardous.register
class Aerosol(Item):
    def make_safe(self):
        return Can(self.grams // 2)


class Sack:
    def __init__(self, contents):
        self.contents = contents

    def __iter__(self):
        return iter(self.contents)


def random_waste(rng, depth):
    if depth == 0:
        kind = rng.choice((Can, Jar, Peel, Peel, Aerosol, Item, int, float))
        return kind(rng.randint(10, 400))
    contents = [random_waste(rng, rng.randrange(depth)) for _ in range(6)]
    if rng.random() < 0.2:
        return dict(enumerate(contents))
    return rng.choice((list, tuple, deque, Sack))(contents)


def route(waste, bins):
    if isinstance(waste, Mapping):
        bins["crates"] += 1
        route(waste.values(), bins)
    elif isinstance(waste, Iterable):
        bins["boxes" if isinstance(waste, Sized) else "sacks"] += 1
        for piece in waste:
            route(piece, bins)
    elif isinstance(waste, Hazardous):
        route(waste.make_safe(), bins)
    elif isinstance(waste, Meltable):
        bins["glass" if waste.melting_point() > 1000 else "metal"] += waste.grams
    elif isinstance(waste, Compostable):
        bins["compost"] += waste.rot()
    elif isinstance(waste, Real):
        bins["grit" if isinstance(waste, Integral) else "water"] += round(waste)
    else:
        bins["landfill"] += waste.grams


def main():
    rng = random.Random(21)
    households = [random_waste(rng, 3) for _ in range(120)]
    bins = Counter()
    for _week in range(52):
        route(rng.sample(households, 90), bins)
    totals = [f"{name} {amount}" for name, amount in sorted(bins.items())]
    print(", ".join(totals[:5]))
    print(", ".join(totals[5:]))
    kinds = (Can, Jar, Peel, Aerosol, Item)
    print([k.__name__ for k in kinds if issubclass(k, (Meltable, Compostable))])


if __name__ == "__main__":
    main()
