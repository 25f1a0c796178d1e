"""Clean a CSV export of shop orders and produce monthly, customer and basket summaries."""
import csv
import io
import json
import random
import zlib
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from itertools import combinations, groupby
from operator import attrgetter, itemgetter

ORDERS = 33000

REGIONS = ["north", "South", " EAST", "west "]
PRODUCTS = {f"{colour} {thing}": 199 + 150 * i + 425 * j
            for i, colour in enumerate(["red", "blue", "plain", "striped"])
            for j, thing in enumerate(["mug", "towel", "apron", "teapot", "rug"])}


@dataclass(slots=True)
class Sale:
    order: int
    day: date
    region: str
    customer: str
    product: str
    quantity: int
    pence: int

    def __post_init__(self):
        if self.quantity <= 0:
            raise ValueError("quantity must be positive")

    @property
    def revenue(self):
        gross = self.quantity * self.pence
        return gross * 9 // 10 if self.quantity >= 5 else gross


@dataclass
class Totals:
    lines: int = 0
    units: int = 0
    revenue: int = 0

    def add(self, sale):
        self.lines += 1
        self.units += sale.quantity
        self.revenue += sale.revenue


def export(rng):
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["order", "date", "region", "customer", "product", "qty", "price"])
    names = list(PRODUCTS)
    for order in range(ORDERS):
        day = date(2021, 1, 1) + timedelta(days=rng.randrange(730))
        customer = rng.randrange(900)
        for product in rng.sample(names, rng.randint(1, 4)):
            quantity = "n/a" if rng.random() < 0.01 else rng.randrange(12)
            writer.writerow([order, day.isoformat(), REGIONS[customer % 4], f"Buyer, No. {customer}",
                             product, quantity, f"${PRODUCTS[product] / 100:.2f}"])
    return out.getvalue()


def load(text, rejected):
    for row in csv.DictReader(io.StringIO(text)):
        try:
            yield Sale(
                order=int(row["order"]),
                day=date.fromisoformat(row["date"]),
                region=row["region"].strip().title(),
                customer=row["customer"],
                product=row["product"],
                quantity=int(row["qty"]),
                pence=round(float(row["price"].lstrip("$")) * 100),
            )
        except ValueError:
            rejected.append(row)


def summarise(sales, *, by):
    groups = defaultdict(Totals)
    for sale in sales:
        groups[by(sale)].add(sale)
    return {key: asdict(totals) for key, totals in sorted(groups.items())}


def main():
    rejected = []
    sales = list(load(export(random.Random(12)), rejected))
    monthly = summarise(sales, by=lambda s: f"{s.region} {s.day.year}-{s.day.month:02d}")
    customers = summarise(sales, by=attrgetter("customer"))
    best = sorted(({"name": name, **totals} for name, totals in customers.items()),
                  key=itemgetter("revenue"), reverse=True)[:25]
    pairs = Counter()
    sales.sort(key=attrgetter("order", "product"))
    for _, basket in groupby(sales, key=attrgetter("order")):
        pairs.update(combinations([sale.product for sale in basket], 2))
    report = json.dumps({"monthly": monthly, "best": best, "pairs": pairs.most_common(10)}, indent=1)
    print(len(sales), len(rejected), zlib.crc32(report.encode()))


if __name__ == "__main__":
    main()
