"""Seat airline passengers and round-trip their boarding passes through JSON."""
import json
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from functools import singledispatch
from itertools import groupby
from operator import attrgetter

SURNAMES = ["Okafor", "Lindqvist", "王", "Moreau", "欧阳", "Silva", "Novak"]


class Cabin(Enum):
    BUSINESS = "J"
    ECONOMY = "Y"


@dataclass(frozen=True, order=True)
class Seat:
    row: int
    letter: str

    def __format__(self, spec):
        return format(f"{self.row}{self.letter}", spec)


@dataclass(frozen=True)
class BoardingPass:
    name: str
    cabin: Cabin
    bags: tuple = ()
    seat: Seat | None = None

    @property
    def group(self):
        return 1 if self.cabin is Cabin.BUSINESS else 5 - self.seat.row // 8


@singledispatch
def plain(value):
    if is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [plain(item) for item in value]
    return value


@plain.register
def _(value: Enum):
    return value.value


def revive(record):
    if "letter" in record:
        return Seat(**record)
    if "cabin" in record:
        return BoardingPass(record["name"], cabin=Cabin(record["cabin"]),
                            bags=tuple(record["bags"]), seat=record["seat"])
    return record


class CheckInDesk:
    def __enter__(self):
        self.free = {
            Cabin.BUSINESS: [Seat(row, c) for row in range(1, 4) for c in "ACDF"],
            Cabin.ECONOMY: [Seat(row, c) for row in range(4, 26) for c in "ABCDEF"],
        }
        self.issued = []
        return self

    def __exit__(self, kind, error, traceback):
        self.issued.sort(key=attrgetter("group", "seat"))
        return False

    def check_in(self, ticket, prefer=""):
        free = self.free[ticket.cabin]
        if not free:
            raise LookupError(f"{ticket.cabin.name.lower()} is full")
        index = next((i for i, seat in enumerate(free) if seat.letter in prefer), 0)
        self.issued.append(replace(ticket, seat=free.pop(index)))


def main():
    rng = random.Random(747)
    bumped = size = 0
    kilos = {}
    for flight in range(130):
        with CheckInDesk() as desk:
            for n in range(rng.randint(120, 155)):
                cabin = Cabin.BUSINESS if rng.random() < 0.08 else Cabin.ECONOMY
                bags = tuple(rng.randint(8, 23) for _ in range(rng.randrange(3)))
                ticket = BoardingPass(f"{rng.choice(SURNAMES).upper()}/{n:03d}", cabin, bags=bags)
                try:
                    desk.check_in(ticket, prefer=rng.choice(["AF", "CD", ""]))
                except LookupError:
                    bumped += 1
        text = json.dumps(plain({"flight": flight, "passes": desk.issued}), sort_keys=True)
        size += len(text)
        passes = json.loads(text, object_hook=revive)["passes"]
        assert passes == desk.issued
        for group, members in groupby(passes, key=attrgetter("group")):
            kilos[group] = kilos.get(group, 0) + sum(sum(p.bags) for p in members)
    print(f"{bumped} passengers bumped, {size} bytes of manifests")
    print("baggage by boarding group:", kilos)
    print(f"last to board: {passes[-1].name} in seat {passes[-1].seat:>3}")


if __name__ == "__main__":
    main()
