"""Work out which tiles would complete a mahjong hand."""
import random
from collections import Counter
from functools import lru_cache

NUMERALS = "一二三四五六七八九"
TILES = [n + suit for suit in "万条筒" for n in NUMERALS] + list("东南西北中发白")
FIRST_HONOUR = 27


def without(tiles, *unwanted):
    rest = list(tiles)
    for tile in unwanted:
        rest.remove(tile)
    return tuple(rest)


@lru_cache(maxsize=4096)
def forms_melds(tiles):
    if not tiles:
        return True
    first = tiles[0]
    if tiles.count(first) >= 3 and forms_melds(tiles[3:]):
        return True
    if first < FIRST_HONOUR and first % 9 <= 6:
        try:
            rest = without(tiles, first, first + 1, first + 2)
        except ValueError:
            return False
        return forms_melds(rest)
    return False


def winning_shape(hand):
    tiles = tuple(sorted(hand))
    counts = Counter(tiles)
    if all(n == 2 for n in counts.values()):
        return "七对"
    for tile, n in counts.items():
        if n >= 2 and forms_melds(without(tiles, tile, tile)):
            if len({t // 9 for t in tiles}) == 1:
                return "清一色"
            return "碰碰胡" if len(counts) == 5 else "平胡"
    return None


def waits(hand):
    return [tile for tile in range(len(TILES))
            if hand.count(tile) < 4 and winning_shape(hand + [tile])]


def usefulness(tile, hand):
    score = 3 * (hand.count(tile) - 1)
    if tile < FIRST_HONOUR:
        for other in set(hand):
            if other // 9 == tile // 9 and 0 < abs(other - tile) <= 2:
                score += 3 - abs(other - tile)
    return score


def play(rng, turns=40):
    wall = list(range(len(TILES))) * 4
    rng.shuffle(wall)
    hand = [wall.pop() for _ in range(13)]
    for turn in range(1, turns + 1):
        wanted = waits(hand)
        drawn = wall.pop()
        if drawn in wanted:
            return turn, sorted(hand), wanted, winning_shape(hand + [drawn])
        if not wanted:
            hand.append(drawn)
            hand.remove(min(hand, key=lambda tile: (usefulness(tile, hand), -tile)))
    return None


def show(tiles):
    return " ".join(TILES[tile] for tile in tiles)


def main():
    rng = random.Random(136)
    games = [play(rng, turns=40) for _ in range(52)]
    wins = [game for game in games if game is not None]
    print(f"{len(games)} 局中和牌 {len(wins)} 局，最快 {min(wins)[0]} 巡")
    print("牌型：", dict(Counter(shape for *_, shape in wins)))
    _, hand, wanted, _ = max(wins, key=lambda game: len(game[2]))
    print(show(hand), "听", show(wanted))
    print("九莲宝灯听", show(waits([0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8])))


if __name__ == "__main__":
    main()
