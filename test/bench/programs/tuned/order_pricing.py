"""Price shopping carts with pluggable promotions and a Money value type."""
import json
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, total_ordering
from itertools import groupby
from operator import attrgetter

SIZE = 21000


@total_ordering
class Money:
    __slots__ = ("cents",)

    def __init__(self, cents=0):
        self.cents = cents

    def __add__(self, other):
        if not isinstance(other, Money):
            return NotImplemented
        return Money(self.cents + other.cents)

    def __sub__(self, other):
        return Money(self.cents - other.cents)

    def __mul__(self, factor):
        return Money(round(self.cents * factor))

    def __eq__(self, other):
        return self.cents == other.cents

    def __lt__(self, other):
        return self.cents < other.cents

    def __str__(self):
        return "${}.{:02d}".format(*divmod(self.cents, 100))


@dataclass
class Customer:
    name: str
    points: int = 0
    tags: list[str] = field(default_factory=list)


@dataclass
class Line:
    product: str
    category: str
    price: Money
    quantity: int = 1

    @property
    def total(self):
        return self.price * self.quantity


class Promotion(ABC):
    available = []

    def __init_subclass__(cls, *, code, **kwargs):
        super().__init_subclass__(**kwargs)
        cls.code = code
        Promotion.available.append(cls)

    @abstractmethod
    def discount(self, order): ...


class Loyalty(Promotion, code="LOYAL"):
    def discount(self, order):
        return order.subtotal * 0.05 if order.customer.points >= 600 else Money()


class Bulk(Promotion, code="BULK"):
    def discount(self, order):
        return sum((line.total * 0.1 for line in order if line.quantity >= 8), start=Money())


class CheapestFree(Promotion, code="THREE"):
    def discount(self, order):
        saved = Money()
        by_category = attrgetter("category")
        for _, group in groupby(sorted(order, key=by_category), key=by_category):
            prices = [line.price for line in group]
            if len(prices) >= 3:
                saved += min(prices)
        return saved


class Order:
    def __init__(self, customer, lines):
        self.customer = customer
        self._lines = list(lines)

    def __iter__(self):
        return iter(self._lines)

    @cached_property
    def subtotal(self):
        return sum((line.total for line in self), start=Money())

    def invoice(self):
        offers = {cls.code: cls().discount(self) for cls in Promotion.available}
        best = max(offers, key=offers.get)
        due = self.subtotal - offers[best]
        if due <= Money(20_000):
            due += Money(499)
        rows = [f"{line.product:<12}{line.quantity:>3} {line.total!s:>9}" for line in self]
        return due, json.dumps({"customer": asdict(self.customer), "rows": rows, "promotion": best, "due": str(due)})


CATALOGUE = [Line(f"item-{n}", ("books", "toys", "food", "tools")[n * n % 7 % 4], Money(199 + n * 53)) for n in range(61)]
revenue, size = Money(), 0
for n in range(SIZE):
    customer = Customer(name=f"Customer {n % 500}", points=n * 37 % 1000, tags=["web"])
    lines = (replace(CATALOGUE[(n * 7 + k * k) % 61], quantity=1 + (n + k) % 9) for k in range(2 + n % 9))
    due, text = Order(customer, lines).invoice()
    revenue += due
    size += len(text)
print(revenue, size)
