"""Play a dungeon crawl automatically, with saved games and a look ahead before fights."""
import copy
import pickle
import random
from enum import Enum, auto

GAMES = 140


class Slot(Enum):
    WEAPON = auto()
    ARMOUR = auto()
    RING = auto()


class GameOver(Exception):
    pass


class Gear:
    def __init__(self, slot, bonus):
        self.slot = slot
        self.bonus = bonus


class Creature:
    def __init__(self, name, health, strength):
        self.name = name
        self.max_health = health
        self._health = health
        self.strength = strength
        self.gear = {}

    @property
    def health(self):
        return self._health

    @health.setter
    def health(self, value):
        self._health = max(0, min(value, self.max_health))

    def is_alive(self):
        return self.health > 0

    def bonus(self, slot):
        if slot in self.gear:
            return self.gear[slot].bonus
        return 0

    def attack(self, other, roll):
        damage = self.strength + roll + self.bonus(Slot.WEAPON) - other.bonus(Slot.ARMOUR)
        other.health -= max(1, damage)


class Troll(Creature):
    def attack(self, other, roll):
        super().attack(other, roll)
        self.health += 1


class Hero(Creature):
    def __init__(self):
        super().__init__("hero", health=90, strength=4)
        self.gold = 0
        self.kills = {}

    def loot(self, monster):
        self.gold += monster.max_health
        self.kills[monster.name] = self.kills.get(monster.name, 0) + 1
        for item in monster.gear.values():
            if item.bonus > self.bonus(item.slot):
                self.gear[item.slot] = item


def fight(first, second, dice):
    attacker, defender = first, second
    while first.is_alive() and second.is_alive():
        attacker.attack(defender, roll=dice())
        attacker, defender = defender, attacker
    return first.is_alive()


def make_monster(depth, rng):
    if rng.random() < 0.25:
        monster = Troll("troll", health=35 + depth, strength=3 + depth // 5)
    else:
        name = rng.choice(["rat", "goblin", "skeleton"])
        monster = Creature(name, health=15 + depth, strength=1 + depth // 6)
    slot = rng.choice(list(Slot))
    monster.gear[slot] = Gear(slot, bonus=rng.randint(0, 2 + depth // 5))
    return monster


def play(seed):
    rng = random.Random(seed)
    hero = Hero()
    rooms = [make_monster(depth, rng) for depth in range(80)]
    lives = 4
    while rooms and lives > 0:
        saved = pickle.dumps((hero, rooms))
        try:
            for _ in range(min(6, len(rooms))):
                monster = rooms.pop(0)
                if not fight(copy.deepcopy(hero), copy.copy(monster), dice=lambda: 3):
                    hero.health += 25
                    continue
                if not fight(hero, monster, dice=lambda: rng.randint(1, 6)):
                    raise GameOver("killed by a " + monster.name)
                hero.loot(monster)
                hero.health += 10 + hero.bonus(Slot.RING)
        except GameOver:
            lives -= 1
            hero, rooms = pickle.loads(saved)
    return hero, lives


if __name__ == "__main__":
    results = [play(seed) for seed in range(GAMES)]
    print("gold", sum(hero.gold for hero, _ in results))
    print("trolls", sum(hero.kills.get("troll", 0) for hero, _ in results))
    print("lives", sum(lives for _, lives in results))
