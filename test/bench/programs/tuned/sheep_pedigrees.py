"""Pass flocks of sheep and their pedigrees between farms as pickles."""

import io
import pickle
import random
from collections import Counter, namedtuple
from datetime import date

Fleece = namedtuple("Fleece", "year grams")


class Tag:
    __slots__ = ("farm", "number")

    def __init__(self, farm, number):
        self.farm = farm
        self.number = number

    def __reduce__(self):
        return Tag, (self.farm, self.number)


class Sheep:
    def __init__(self, tag, born, wool, parents=()):
        self.tag = tag
        self.born = born
        self.wool = wool
        self.parents = parents
        self.fleeces = []


class Flock:
    def __init__(self, sheep):
        self.sheep = sheep
        self.moves = 0
        self.origins = Counter(animal.tag.farm for animal in sheep)

    def __getstate__(self):
        return {"sheep": self.sheep, "moves": self.moves}

    def __setstate__(self, state):
        self.__init__(state["sheep"])
        self.moves = state["moves"] + 1

    def breed(self, farm, year, rng):
        for animal in self.sheep:
            animal.fleeces.append(Fleece(year, animal.wool + rng.randint(-90, 90)))
        for number in range(8):
            ewe, ram = rng.sample(self.sheep, 2)
            wool = (ewe.wool + ram.wool) // 2 + rng.randint(-150, 200)
            lamb = Sheep(Tag(farm, number), date(year, 4, 1 + number), wool, (ewe, ram))
            self.sheep.append(lamb)
        self.sheep = sorted(self.sheep, key=lambda animal: animal.wool)[8:]


def ship(flocks):
    crate = io.BytesIO()
    for flock in flocks:
        pickle.dump(flock, crate, protocol=4)
    crate.seek(0)
    return [pickle.load(crate) for _ in flocks]


def certificate(animal):
    details = {"tag": animal.tag, "born": animal.born, "fleeces": animal.fleeces}
    return pickle.dumps(details, protocol=5)


def main():
    rng = random.Random(31)
    farms = [f"{name} Farm" for name in ("Hill", "Moor", "Dale", "Fell", "Beck", "Glen")]
    flocks = [
        Flock([Sheep(Tag(farm, n), date(1999, 4, 1), 2500 + n) for n in range(30)])
        for farm in farms
    ]
    certified = 0
    for year in range(2000, 2024):
        for farm, flock in zip(farms, flocks):
            flock.breed(farm, year, rng)
            for paper in map(certificate, flock.sheep):
                certified += sum(f.grams for f in pickle.loads(paper)["fleeces"])
        for _grazing in ("summer", "winter"):
            flocks = ship(flocks[1:] + flocks[:1])
    print("best wool:", [flock.sheep[-1].wool for flock in flocks])
    print("moves:", sum(flock.moves for flock in flocks), "certified:", certified)
    print("origins:", sorted(flocks[0].origins.items()))


if __name__ == "__main__":
    main()
