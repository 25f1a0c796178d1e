"""Calculate exact dice odds by doing arithmetic on whole distributions."""

import operator


class Dice:
    """Maps each possible result to the number of ways of rolling it."""

    def __init__(self, ways):
        self.ways = ways

    def combine(self, other, operation):
        if isinstance(other, int):
            other = Dice({other: 1})
        if not isinstance(other, Dice):
            return NotImplemented
        ways = {}
        for a, first in self:
            for b, second in other:
                result = operation(a, b)
                ways[result] = ways.get(result, 0) + first * second
        return Dice(ways)

    def __iter__(self):
        return iter(self.ways.items())

    def __getitem__(self, result):
        return Chance(self.ways.get(result, 0), sum(self.ways.values()))

    def __add__(self, other):
        return self.combine(other, operator.add)

    __radd__ = __add__

    def __neg__(self):
        return Dice({-result: count for result, count in self})

    def __sub__(self, other):
        return self + -other

    def __or__(self, other):
        return self.combine(other, max)

    def __rmul__(self, count):
        return sum(self for _ in range(count))

    def __gt__(self, other):
        return self.combine(other, operator.gt)[True]


class Chance:
    """A probability, with & for both, | for either and ~ for not."""

    __slots__ = ("value",)

    def __init__(self, part, whole=1):
        self.value = part / whole

    def __and__(self, other):
        return Chance(self.value * other.value)

    def __invert__(self):
        return Chance(1 - self.value)

    def __or__(self, other):
        return ~(~self & ~other)

    def __add__(self, other):
        return Chance(self.value + other.value)

    def __lt__(self, other):
        return self.value < other.value

    def __abs__(self):
        return max(self, ~self)

    def __format__(self, spec):
        return format(100 * self.value, spec) + "%"


def die(sides):
    return Dice(dict.fromkeys(range(1, sides + 1), 1))


def first_to(target, win):
    """The chance of taking `target` rounds before the opponent does."""
    row = [Chance(0)] * target
    for _ in range(target):
        chance = Chance(1)
        for losses in reversed(range(target)):
            chance = row[losses] = (win & chance) + (~win & row[losses])
    return row[0]


def main():
    hands = {f"{n}d{s}": n * die(s) for n in (1, 2, 3) for s in (4, 6, 8, 10)}
    hands["best of 2d20"] = die(20) | die(20)
    hands["4d6-d4"] = 4 * die(6) - die(4)
    total, closest, any_tie = Chance(0), [], Chance(0)
    for name, hand in hands.items():
        for rival_name, rival in hands.items():
            match = first_to(52, hand + 1 > rival)
            total += match & Chance(1, len(hands) ** 2)
            closest.append((abs(match), name, rival_name))
            any_tie |= (hand - rival)[0] & Chance(1, 10)
    chance, name, rival_name = min(closest, key=operator.itemgetter(0))
    print(f"average match {total:.5f}, some tie {any_tie:.5f}")
    print(f"fairest: {name} against {rival_name} at {chance:.3f}")


if __name__ == "__main__":
    main()
