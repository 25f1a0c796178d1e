"""A turn-based dungeon game with undo, and with saved games that are reloaded."""
import copy
import pickle
import random
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

SIZE = 9000
SIDE = 14


class Direction(Enum):
    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def step(self, position):
        dx, dy = self.value
        return position[0] + dx, position[1] + dy


class Loot(Enum):
    GOLD = auto()
    POTION = auto()
    SWORD = auto()


@dataclass
class Creature:
    name: str
    position: tuple
    health: int = 10
    strength: int = 2
    bag: list = field(default_factory=list)

    @property
    def alive(self):
        return self.health > 0

    @property
    def damage(self):
        return self.strength + self.bag.count(Loot.SWORD)


@dataclass
class Game:
    hero: Creature
    monsters: list
    floor: set
    score: int = 0

    def route(self):
        goals = {m.position for m in self.monsters}
        queue, seen = deque([(self.hero.position, None)]), {self.hero.position}
        while queue:
            here, first = queue.popleft()
            if here in goals:
                return first
            for direction in Direction:
                there = direction.step(here)
                if there in self.floor and there not in seen:
                    seen.add(there)
                    queue.append((there, first or direction))
        return None

    def play_turn(self, rng):
        direction = self.route()
        if direction is None:
            return False
        target = direction.step(self.hero.position)
        enemy = next((m for m in self.monsters if m.position == target), None)
        if enemy is None:
            self.hero.position = target
            return True
        enemy.health -= rng.randint(1, self.hero.damage)
        self.hero.health -= rng.randint(0, enemy.damage)
        if not enemy.alive:
            self.monsters.remove(enemy)
            self.hero.bag.extend(enemy.bag)
            self.hero.health += 5 * enemy.bag.count(Loot.POTION)
            self.score += 10 + len(self.hero.bag)
        return True


def new_game(rng):
    cells = [(x, y) for x in range(SIDE) for y in range(SIDE) if rng.random() > 0.2]
    start, *lairs = rng.sample(cells, k=9)
    monsters = [Creature(f"orc {n}", lair, bag=rng.choices(list(Loot), k=2)) for n, lair in enumerate(lairs)]
    return Game(hero=Creature("hero", start, health=40, strength=4), monsters=monsters, floor=set(cells))


def main():
    rng = random.Random(5)
    game = new_game(rng)
    checkpoint = copy.deepcopy(game)
    total = deaths = 0
    for turn in range(SIZE):
        if not game.play_turn(rng):
            total += game.score
            game = new_game(rng)
            checkpoint = copy.deepcopy(game)
        elif not game.hero.alive:
            deaths += 1
            game = copy.deepcopy(checkpoint)
            game.hero.health += 20
        if turn % 20 == 0:
            checkpoint = copy.deepcopy(game)
        if turn % 5 == 0:
            game = pickle.loads(pickle.dumps(game))
    print(total, deaths, game.hero.health)


main()
