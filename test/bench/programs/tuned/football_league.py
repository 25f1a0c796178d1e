"""Play many seasons of a football league with immutable result records."""

import random
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from itertools import permutations

TOWNS = ("Ashby", "Brill", "Corby", "Deal", "Ely", "Frome", "Goole", "Hythe")


@dataclass(frozen=True)
class Club:
    name: str
    attack: int
    defence: int


@dataclass(frozen=True, slots=True)
class Score:
    scored: int
    conceded: int

    def reversed(self):
        return Score(self.conceded, self.scored)


@dataclass
class Match:
    home: Club
    away: Club
    score: Score
    drawn: bool = field(init=False)

    def __post_init__(self):
        self.drawn = self.score == self.score.reversed()


@dataclass(frozen=True, order=True)
class Standing:
    points: int = 0
    difference: int = 0
    goals: int = 0
    played: int = field(default=0, compare=False)

    def after(self, score):
        margin = score.scored - score.conceded
        earned = 3 if margin > 0 else 1 if margin == 0 else 0
        return replace(
            self,
            points=self.points + earned,
            difference=self.difference + margin,
            goals=self.goals + score.scored,
            played=self.played + 1,
        )


@dataclass
class Season:
    table: dict[Club, Standing]
    matches: list[Match] = field(default_factory=list)

    def record(self, match):
        self.matches.append(match)
        self.table[match.home] = self.table[match.home].after(match.score)
        self.table[match.away] = self.table[match.away].after(match.score.reversed())


def goals(attacker, defender, rng):
    return int(rng.random() * 3.5 * attacker.attack / defender.defence)


def main():
    rng = random.Random(1888)
    clubs = [Club(town, rng.randint(55, 75), rng.randint(55, 75)) for town in TOWNS]
    titles, scores = Counter(), Counter()
    best, draws = Standing(), 0
    for _ in range(1300):
        season = Season({club: Standing() for club in clubs})
        for home, away in permutations(clubs, 2):
            score = Score(goals(home, away, rng), goals(away, home, rng))
            season.record(Match(home, away, score))
            scores[score] += 1
        first, *middle, last = sorted(clubs, key=season.table.get, reverse=True)
        titles[first.name] += 1
        best = max(best, season.table[first])
        draws += sum(match.drawn for match in season.matches)
        clubs = [
            replace(first, attack=first.attack - 1),
            *middle,
            replace(last, attack=last.attack + 1),
        ]
    print("titles:", titles.most_common(4))
    print("best season:", asdict(best))
    print("draws:", draws, "usual score:", scores.most_common(1)[0])


if __name__ == "__main__":
    main()
