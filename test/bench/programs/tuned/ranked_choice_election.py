"""Count the same ranked ballots under four different voting rules."""
import random
from abc import ABC, abstractmethod
from collections import Counter
from itertools import combinations

CANDIDATES = ["Alvarez", "Brandt", "Chowdhury", "Dubois", "Eze", "Fujita"]


class VotingRule(ABC):
    def __init__(self, candidates):
        self.candidates = list(candidates)

    @abstractmethod
    def tally(self, ballots):
        """Return a Counter of points for each candidate."""

    def winner(self, ballots):
        points = self.tally(ballots)
        return min(points, key=lambda name: (-points[name], name))

    def __str__(self):
        return type(self).__name__


class Plurality(VotingRule):
    def tally(self, ballots):
        return Counter(ballot[0] for ballot in ballots if ballot)


class InstantRunoff(Plurality):
    def tally(self, ballots):
        while True:
            points = super().tally(ballots)
            if max(points.values()) * 2 > points.total() or len(points) <= 2:
                return points
            loser = min(points, key=lambda name: (points[name], name))
            ballots = [[name for name in ballot if name != loser] for ballot in ballots]


class Borda(VotingRule):
    def __init__(self, candidates, *, top=None):
        super().__init__(candidates)
        self.top = top or len(self.candidates)

    def tally(self, ballots):
        points = Counter()
        for ballot in ballots:
            for place, name in enumerate(ballot):
                points[name] += max(self.top - place, 0)
        return points


class Copeland(VotingRule):
    @staticmethod
    def prefers(ballot, first, second):
        if first not in ballot:
            return False
        return second not in ballot or ballot.index(first) < ballot.index(second)

    def tally(self, ballots):
        points = Counter()
        for a, b in combinations(self.candidates, 2):
            for_a = sum(1 for ballot in ballots if self.prefers(ballot, a, b))
            for_b = sum(1 for ballot in ballots if self.prefers(ballot, b, a))
            if for_a != for_b:
                points[a if for_a > for_b else b] += 1
        return points


def cast_ballots(rng, voters):
    stance = {name: rng.randint(0, 100) for name in CANDIDATES}
    for _ in range(voters):
        view = rng.randint(0, 100)
        ranking = sorted(CANDIDATES, key=lambda name: abs(stance[name] - view))
        yield ranking[:rng.randint(2, len(ranking))]


def main():
    rng = random.Random(1918)
    rules = [Plurality(CANDIDATES), InstantRunoff(CANDIDATES),
             Borda(CANDIDATES, top=5), Copeland(CANDIDATES)]
    seats = {str(rule): Counter() for rule in rules}
    unanimous = 0
    for _ in range(90):
        ballots = list(cast_ballots(rng, voters=601))
        winners = set()
        for rule in rules:
            name = rule.winner(ballots)
            seats[str(rule)][name] += 1
            winners.add(name)
        if len(winners) == 1:
            unanimous += 1
    for rule, won in seats.items():
        print(f"{rule:<14}", ", ".join(f"{name} {n}" for name, n in won.most_common(3)))
    print("districts where all rules agree:", unanimous)


if __name__ == "__main__":
    main()
