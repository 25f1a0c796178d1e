"""Evolve imaginary species as classes that a metaclass files into a taxonomy."""

import random
from collections import Counter
from typing import ClassVar

TRAITS = ("size", "speed", "armour", "eyesight")


class Taxon(type):
    """Collects inherited traits and records each class under its world."""

    def __new__(mcs, name, bases, namespace, **options):
        traits = dict(bases[0].traits) if bases else {}
        traits.update({key: namespace[key] for key in TRAITS if key in namespace})
        namespace["traits"] = traits
        return super().__new__(mcs, name, bases, namespace, **options)

    def __init__(cls, name, bases, namespace, **options):
        super().__init__(name, bases, namespace)
        cls.depth = bases[0].depth + 1 if bases else 0
        cls.sightings = 0
        cls.catalogue.append(cls)

    def __call__(cls, *args):
        cls.sightings += 1
        return super().__call__(*args)

    def __str__(cls):
        return f"{cls.__name__} of the {cls.habitat}"


def new_world():
    class Organism(metaclass=Taxon):
        catalogue: ClassVar[list] = []
        habitat = "sea"
        size = speed = armour = eyesight = 5

        def __init_subclass__(cls, habitat=None, **options):
            super().__init_subclass__(**options)
            if habitat:
                cls.habitat = habitat

        def __init__(self, age):
            self.age = age

        def fitness(self):
            return self.speed + self.armour + self.eyesight - self.size - self.age

    return Organism


def mutate(parent, name, rng):
    trait = rng.choice(TRAITS)
    changes = {trait: parent.traits[trait] + rng.choice((-2, -1, 1, 2))}
    return Taxon(name, (parent,), changes)


def migrate(parent, name, destination):
    class Migrant(parent, habitat=destination):
        speed = parent.speed + 1

        def fitness(self):
            return super().fitness() - self.age % 2

    Migrant.__name__ = name
    return Migrant


def main():
    rng = random.Random(8)
    habitats, depths, champions = Counter(), Counter(), []
    sightings = 0
    for world in range(200):
        root = new_world()
        for number in range(90):
            parent = rng.choice(root.catalogue)
            name = f"Species{world}x{number}"
            if number % 4:
                mutate(parent, name, rng)
            else:
                migrate(parent, name, rng.choice(("reef", "marsh", "forest")))
        for species in root.catalogue:
            score = sum(species(age).fitness() for age in range(3))
            champions.append((score, str(species)))
            habitats[species.habitat] += 1
            depths[species.depth] += 1
            sightings += species.sightings
    print("habitats:", sorted(habitats.items()))
    print("deepest lineage:", max(depths), "commonest:", depths.most_common(2))
    print("fittest:", max(champions), "sightings:", sightings)
    print("total fitness:", sum(score for score, _ in champions))


if __name__ == "__main__":
    main()
