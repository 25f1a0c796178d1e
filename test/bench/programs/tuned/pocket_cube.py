"""Solve scrambles of the 2x2x2 cube by searching from both ends."""
import random
from functools import reduce
from operator import mul


class Cube:
    __slots__ = ("places", "twists")

    def __init__(self, places=range(8), twists=(0,) * 8):
        self.places = tuple(places)
        self.twists = tuple(twists)

    def __mul__(self, move):
        places = [self.places[i] for i in move.places]
        twists = [(self.twists[i] + t) % 3 for i, t in zip(move.places, move.twists)]
        return Cube(places, twists)

    def __pow__(self, times):
        if times == 0:
            return Cube()
        return self * self ** (times - 1)

    def __eq__(self, other):
        if not isinstance(other, Cube):
            return NotImplemented
        return self.places == other.places and self.twists == other.twists

    def __hash__(self):
        return hash((self.places, self.twists))


SOLVED = Cube()
FACES = {
    "U": Cube(places=(3, 0, 1, 2, 4, 5, 6, 7)),
    "R": Cube(places=(4, 1, 2, 0, 7, 5, 6, 3), twists=(2, 0, 0, 1, 1, 0, 0, 2)),
    "F": Cube(places=(1, 5, 2, 3, 0, 4, 6, 7), twists=(1, 2, 0, 0, 2, 1, 0, 0)),
}
MOVES = {face + suffix: turn ** times
         for face, turn in FACES.items()
         for times, suffix in enumerate(("", "2", "'"), start=1)}


def perform(names, start=SOLVED):
    return reduce(mul, (MOVES[name] for name in names), start)


def undo(names):
    opposite = {"": "'", "'": "", "2": "2"}
    return [name[0] + opposite[name[1:]] for name in reversed(names)]


def explore(start, depth):
    seen = {start}
    layer = [(start, [])]
    yield from layer
    for _ in range(depth):
        following = []
        for cube, path in layer:
            for name, move in MOVES.items():
                if path and path[-1][0] == name[0]:
                    continue
                turned = cube * move
                if turned not in seen:
                    seen.add(turned)
                    following.append((turned, path + [name]))
                    yield following[-1]
        layer = following


def solve(cube, near_solved):
    for turned, path in explore(cube, depth=6):
        if turned in near_solved:
            return path + undo(near_solved[turned])
    raise ValueError("this cube has been taken apart")


def order(names):
    step = perform(names)
    cube, repeats = step, 1
    while cube != SOLVED:
        cube *= step
        repeats += 1
    return repeats


def main():
    rng = random.Random(1974)
    near_solved = dict(explore(SOLVED, depth=5))
    print(len(near_solved), "positions within five turns")
    lengths = []
    for _ in range(200):
        cube = perform(rng.choices(list(MOVES), k=25))
        solution = solve(cube, near_solved)
        assert perform(solution, start=cube) == SOLVED
        lengths.append(len(solution))
    print("solution lengths:", {n: lengths.count(n) for n in sorted(set(lengths))})
    print("last solution:", " ".join(solution))
    print("orders:", [order(text.split()) for text in ("R U", "R U R' U'", "F R2 U'")])


if __name__ == "__main__":
    main()
