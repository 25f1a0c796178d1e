"""Deal Texas hold'em tables and find out which hands win the showdown."""
import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import total_ordering
from itertools import combinations


class Suit(Enum):
    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"
    SPADES = "♠"


class Category(IntEnum):
    HIGH_CARD = 1
    PAIR = 2
    TWO_PAIR = 3
    TRIPS = 4
    STRAIGHT = 5
    FLUSH = 6
    FULL_HOUSE = 7
    QUADS = 8
    STRAIGHT_FLUSH = 9


SHAPES = {
    (4, 1): Category.QUADS,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.TRIPS,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}


@dataclass(frozen=True)
class Card:
    rank: int
    suit: Suit

    def __str__(self):
        return "23456789TJQKA"[self.rank - 2] + self.suit.value


@total_ordering
class Hand:
    def __init__(self, cards):
        self.cards = sorted(cards, key=lambda card: card.rank, reverse=True)
        self.category, self.kickers = self._classify()

    def _classify(self):
        groups = Counter(card.rank for card in self.cards).most_common()
        ranks, shape = zip(*groups)
        if shape in SHAPES:
            return SHAPES[shape], ranks
        if ranks == (14, 5, 4, 3, 2):
            ranks = (5, 4, 3, 2, 1)
        straight = ranks[0] - ranks[-1] == 4
        flush = all(card.suit is self.cards[0].suit for card in self.cards)
        if straight and flush:
            return Category.STRAIGHT_FLUSH, ranks
        if flush:
            return Category.FLUSH, ranks
        if straight:
            return Category.STRAIGHT, ranks
        return Category.HIGH_CARD, ranks

    def __eq__(self, other):
        return (self.category, self.kickers) == (other.category, other.kickers)

    def __lt__(self, other):
        return (self.category, self.kickers) < (other.category, other.kickers)

    def __str__(self):
        return " ".join(map(str, self.cards))


def showdown(deck, players=4):
    board = deck[:5]
    for seat in range(players):
        hole = deck[5 + 2 * seat:7 + 2 * seat]
        yield max(Hand(cards) for cards in combinations(board + hole, 5))


def main():
    rng = random.Random(52)
    deck = [Card(rank, suit) for suit in Suit for rank in range(2, 15)]
    winners = []
    split_pots = 0
    for _ in range(1200):
        rng.shuffle(deck)
        hands = list(showdown(deck, players=4))
        best = max(hands)
        winners.append(best)
        if hands.count(best) > 1:
            split_pots += 1
    for category, count in Counter(hand.category for hand in winners).most_common(5):
        print(f"{category.name.replace('_', ' ').title():<12}{count:>5}")
    print("split pots:", split_pots, "best hand:", max(winners))


if __name__ == "__main__":
    main()
