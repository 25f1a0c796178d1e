"""Look after a household of virtual pets, saving and reloading every night."""
import pickle
import random
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import wraps


class Need(Flag):
    NOTHING = 0
    FOOD = auto()
    PLAY = auto()
    SLEEP = auto()


class TooTired(Exception):
    pass


class Meter:
    """An attribute that always stays between 0 and 100."""

    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, pet, owner=None):
        return getattr(pet, self.name, 50)

    def __set__(self, pet, value):
        setattr(pet, self.name, max(0, min(100, value)))


def costs(energy):
    def decorate(method):
        @wraps(method)
        def wrapper(self, *args, **kwargs):
            if self.energy < energy:
                raise TooTired(self.name)
            self.energy -= energy
            return method(self, *args, **kwargs)
        return wrapper
    return decorate


@dataclass
class Pet:
    name: str
    tricks: set = field(default_factory=set)
    diary: list = field(default_factory=list)
    hunger = Meter()
    joy = Meter()
    energy = Meter()

    @property
    def needs(self):
        needs = Need.NOTHING
        if self.hunger > 60:
            needs |= Need.FOOD
        if self.joy < 50:
            needs |= Need.PLAY
        if self.energy < 15:
            needs |= Need.SLEEP
        return needs

    def tick(self):
        self.hunger += 7
        self.joy -= 6

    @costs(energy=2)
    def eat(self, portion=30):
        self.hunger -= portion

    @costs(energy=22)
    def play(self, trick=None):
        self.joy += 25
        if trick is not None:
            self.tricks.add(trick)


class Cat(Pet):
    def tick(self):
        super().tick()
        self.energy += 2


class Dragon(Pet):
    def eat(self, portion=30):
        super().eat(portion=portion // 2)


def main():
    rng = random.Random(1996)
    pets = [Pet("Pip"), Cat("咪咪"), Cat("Mog"), Dragon("小龙")]
    naps = 0
    for day in range(1900):
        for pet in pets:
            for _ in range(12):
                pet.tick()
                needs = pet.needs
                try:
                    if Need.FOOD in needs:
                        pet.eat(portion=rng.randint(20, 50))
                    elif Need.PLAY in needs:
                        pet.play(trick=rng.choice(["sit", "roll", "fetch", None]))
                except TooTired:
                    pet.energy += 60
                    naps += 1
            pet.diary = pet.diary[-13:] + [(day, pet.joy)]
        restored = pickle.loads(pickle.dumps(pets))
        assert restored == pets
        pets = restored
    for pet in pets:
        print(pet.name, pet.hunger, pet.joy, pet.energy, sorted(pet.tricks), pet.diary[0])
    print("naps taken:", naps)


if __name__ == "__main__":
    main()
