"""Drive a rover over rough ground, recovering from whatever goes wrong."""

import random
from collections import Counter
from contextlib import contextmanager, suppress

MOVES = {"N": (0, 1), "S": (0, -1), "E": (1, 0), "W": (-1, 0)}


class RoverError(Exception):
    """Anything that stops a command from being carried out."""


class BadCommand(RoverError):
    pass


class FlatBattery(RoverError):
    pass


class Blocked(RoverError):
    def __init__(self, place, reason):
        super().__init__(f"{reason} at {place}")
        self.reason = reason


class Rover:
    def __init__(self, terrain):
        self.terrain = terrain
        self.place = (10, 10)
        self.battery = 40
        self.distance = self.motor_starts = 0

    @contextmanager
    def motors(self):
        if self.battery <= 0:
            raise FlatBattery("no power for the motors")
        self.motor_starts += 1
        try:
            yield
        finally:
            self.battery -= 3

    def step(self, dx, dy):
        target = (self.place[0] + dx, self.place[1] + dy)
        try:
            ground = self.terrain[target]
        except KeyError:
            raise Blocked(target, "cliff") from None
        if ground != "dust":
            raise Blocked(target, ground)
        self.place = target
        self.distance += 1

    def obey(self, command):
        try:
            dx, dy = MOVES[command[0]]
            steps = int(command[1:])
        except (LookupError, ValueError) as error:
            raise BadCommand(command) from error
        with self.motors():
            for _ in range(steps):
                self.step(dx, dy)


def main():
    rng = random.Random(4)
    grounds = ["dust"] * 6 + ["boulder", "crater"]
    rover = Rover({(x, y): rng.choice(grounds) for x in range(24) for y in range(24)})
    commands = [f"{heading}{steps}" for heading in MOVES for steps in range(1, 5)]
    commands += ["", "Q2", "Nx", "E"]
    outcomes = Counter()
    for command in rng.choices(commands, k=170000):
        try:
            rover.obey(command)
        except Blocked as error:
            outcomes[error.reason] += 1
            with suppress(Blocked):
                rover.step(*MOVES[rng.choice("NSEW")])
        except BadCommand as error:
            outcomes[type(error.__cause__).__name__] += 1
        except RoverError:
            outcomes["recharge"] += 1
            rover.battery = 40
        else:
            outcomes["done"] += 1
    for name, count in sorted(outcomes.items()):
        print(name, count, end="; ")
    print(f"\nat {rover.place} after {rover.distance} m, {rover.motor_starts} starts")


if __name__ == "__main__":
    main()
