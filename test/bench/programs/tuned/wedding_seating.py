"""Improve a wedding seating plan by trying changes on copies of it."""

import copy
import random
from itertools import combinations

HOBBIES = ("golf", "jazz", "baking", "sailing", "films", "hiking", "chess")


class Venue:
    """There is only one venue, so every copy of a plan shares it."""

    def __init__(self, tables, seats):
        self.tables = tables
        self.seats = seats

    def __deepcopy__(self, memo):
        return self


class Guest:
    def __init__(self, name, age, hobbies):
        self.name = name
        self.age = age
        self.hobbies = hobbies
        self.partner = None


class Table:
    def __init__(self, guests, setting):
        self.guests = guests
        self.setting = setting

    def cheer(self):
        total = 0
        for a, b in combinations(self.guests, 2):
            total += 10 * (a.partner is b) - abs(a.age - b.age) // 15
            total += 2 * sum(hobby in b.hobbies for hobby in a.hobbies)
        return total


class Plan:
    def __init__(self, venue, guests):
        self.venue = venue
        self.changes = []
        setting = {"cloth": "ivory", "flowers": ["rose", "fern"], "candles": (2, 1)}
        self.tables = [
            Table(guests[i :: venue.tables], copy.copy(setting))
            for i in range(venue.tables)
        ]

    def swap(self, rng):
        first, second = rng.sample(self.tables, 2)
        i, j = rng.randrange(self.venue.seats), rng.randrange(self.venue.seats)
        first.guests[i], second.guests[j] = second.guests[j], first.guests[i]
        self.changes.append((first.guests[i].name, second.guests[j].name))

    def cheer(self):
        return sum(table.cheer() for table in self.tables)


def place_cards(plan):
    cards = [copy.copy(guest) for table in plan.tables for guest in table.guests]
    for card in cards:
        card.name = card.name.upper()
    return cards


def main():
    rng = random.Random(6)
    guests = [
        Guest(f"g{i}", rng.randint(18, 85), rng.sample(HOBBIES, 2)) for i in range(36)
    ]
    for a, b in zip(guests[::2], guests[1::2]):
        a.partner, b.partner = b, a
    original = best = Plan(Venue(tables=6, seats=6), guests)
    best_cheer = best.cheer()
    drafts = []
    for _ in range(1000):
        trial = copy.deepcopy(best)
        trial.swap(rng)
        cheer = trial.cheer()
        if cheer >= best_cheer:
            best, best_cheer = trial, cheer
            drafts.append(place_cards(best))
    print("cheer:", original.cheer(), "->", best_cheer, "in", len(drafts), "drafts")
    print("top table:", *(card.name for card in drafts[-1][:6]))
    print("last change:", best.changes[-1], "same venue:", best.venue is original.venue)


if __name__ == "__main__":
    main()
