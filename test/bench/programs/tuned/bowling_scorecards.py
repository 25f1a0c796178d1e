"""Score a season of ten-pin bowling and reject badly filled-in cards."""
import random
from collections import defaultdict, namedtuple

Frame = namedtuple("Frame", "number kind points")


class ScorecardError(Exception):
    pass


class TooManyPins(ScorecardError):
    def __init__(self, frame, pins):
        super().__init__(f"{pins} pins in frame {frame}")
        self.frame = frame


class UnfinishedGame(ScorecardError):
    pass


class Game:
    def __init__(self, rolls):
        self.rolls = list(rolls)

    def frames(self):
        rolls = self.rolls
        i = 0
        for number in range(1, 11):
            try:
                if rolls[i] == 10:
                    yield Frame(number, "strike", 10 + rolls[i + 1] + rolls[i + 2])
                    i += 1
                    continue
                pins = rolls[i] + rolls[i + 1]
                if pins > 10:
                    raise TooManyPins(number, pins)
                if pins == 10:
                    yield Frame(number, "spare", 10 + rolls[i + 2])
                else:
                    yield Frame(number, "open", pins)
                i += 2
            except IndexError:
                raise UnfinishedGame(f"card ends in frame {number}") from None

    @property
    def score(self):
        return sum(frame.points for frame in self.frames())

    @property
    def strikes(self):
        return len([frame for frame in self.frames() if frame.kind == "strike"])


def throw(rng, standing, skill):
    if rng.random() < skill:
        return standing
    return rng.randint(standing // 2, standing)


def bowl(rng, skill=0.2):
    rolls = []
    for _ in range(12):
        first = throw(rng, 10, skill)
        rolls.append(first)
        if first < 10:
            rolls.append(throw(rng, 10 - first, skill))
    slip = rng.random()
    if slip < 0.05:
        del rolls[9:]
    elif slip < 0.12:
        rolls[:2] = [7, 6]
    return rolls


def main():
    rng = random.Random(300)
    skills = {"Ada": 0.35, "Boris": 0.1, "Chen": 0.45, "Dina": 0.25, "Emil": 0.05}
    scores = defaultdict(list)
    strikes = defaultdict(int)
    rejected = defaultdict(int)
    for _ in range(5500):
        for name, skill in skills.items():
            game = Game(bowl(rng, skill=skill))
            try:
                scores[name].append(game.score)
            except ScorecardError as error:
                rejected[type(error).__name__] += 1
            else:
                strikes[name] += game.strikes
    for name in sorted(scores, key=strikes.get, reverse=True):
        games = scores[name]
        average = sum(games) / len(games)
        print(f"{name:<6} average {average:6.1f} best {max(games)} strikes {strikes[name]}")
    print("rejected:", sorted(rejected.items()))


if __name__ == "__main__":
    main()
