"""Run a lending library for several years: loans, holds, late returns and fines."""
import random
from abc import ABC, abstractmethod
from collections import Counter, deque
from dataclasses import dataclass, field
from enum import Enum

DAYS = 4400


class LoanError(Exception):
    pass


class Unavailable(LoanError):
    pass


class Suspended(LoanError):
    pass


class Tier(Enum):
    CHILD = 3
    ADULT = 6
    STAFF = 10


class Item(ABC):
    daily_fine = 15

    def __init__(self, title, *, copies=1):
        self.title = title
        self.on_shelf = copies
        self.holds = deque()

    @property
    @abstractmethod
    def loan_days(self):
        ...

    def fine(self, days_late):
        return min(max(days_late, 0) * self.daily_fine, 600)


class Book(Item):
    @property
    def loan_days(self):
        return 14 if self.holds else 21


class Film(Item):
    daily_fine = 50

    @property
    def loan_days(self):
        return 7


@dataclass
class Member:
    name: str
    tier: Tier = Tier.ADULT
    owed: int = 0
    loans: list = field(default_factory=list)

    @property
    def in_good_standing(self):
        return self.owed < 400 and len(self.loans) < self.tier.value


@dataclass
class Loan:
    item: Item
    due: int


class Library:
    def __init__(self):
        self.today = 0
        self.stats = Counter()

    def lend(self, item, member):
        if not member.in_good_standing:
            raise Suspended(f"{member.name} may not borrow")
        if item.on_shelf == 0:
            raise Unavailable(item.title)
        item.on_shelf -= 1
        member.loans.append(Loan(item, due=self.today + item.loan_days))
        self.stats[type(item).__name__] += 1

    def request(self, item, member, hold=True):
        try:
            self.lend(item, member)
        except Unavailable:
            if hold and len(item.holds) < 4:
                item.holds.append(member)
                self.stats["holds"] += 1
        except Suspended:
            self.stats["refused"] += 1

    def take_back(self, member):
        loan = min(member.loans, key=lambda entry: entry.due)
        member.loans.remove(loan)
        item = loan.item
        member.owed += item.fine(days_late=self.today - loan.due)
        item.on_shelf += 1
        while item.holds and item.on_shelf:
            self.request(item, item.holds.popleft(), hold=False)


def main():
    rng = random.Random(1931)
    items = [(Book if n % 4 else Film)(f"Title {n}", copies=1 + n % 3) for n in range(600)]
    members = [Member(f"Member {n}", tier=rng.choice(list(Tier))) for n in range(300)]
    library = Library()
    for day in range(DAYS):
        library.today = day
        for member in rng.sample(members, k=60):
            if member.loans and rng.random() < 0.7:
                library.take_back(member)
            if member.owed and rng.random() < 0.4:
                library.stats["paid"] += member.owed
                member.owed = 0
            library.request(rng.choice(items), member)
    print(sorted(library.stats.items()))


if __name__ == "__main__":
    main()
