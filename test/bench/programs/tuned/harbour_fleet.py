"""Send out ships assembled from cooperating mixins and total up their voyages."""

from collections import Counter


class Vessel:
    def __init__(self, *, length):
        super().__init__()
        self.length = length
        self.miles = 0

    def tonnage(self):
        return self.length * 6

    def speed(self, wind):
        return 3 + self.length / 40

    def travel(self, miles, wind, used):
        self.miles += miles
        used["hours"] += miles / self.speed(wind)


class Sails(Vessel):
    def __init__(self, *, masts=2, **rest):
        super().__init__(**rest)
        self.masts = masts

    def tonnage(self):
        return super().tonnage() + 8 * self.masts

    def speed(self, wind):
        return super().speed(wind) + min(wind, 20) * self.masts / 10


class Steam(Vessel):
    def __init__(self, *, power=900, **rest):
        super().__init__(**rest)
        self.power = power

    def tonnage(self):
        return super().tonnage() + self.power // 10

    def speed(self, wind):
        return super().speed(wind) + 4 * self.power / self.tonnage()

    def travel(self, miles, wind, used):
        used["coal"] += miles * self.power // 5000
        super().travel(miles, wind, used)


class Cargo(Vessel):
    def __init__(self, *, load=0, **rest):
        super().__init__(**rest)
        self.load = load

    def tonnage(self):
        return super().tonnage() + self.load

    def speed(self, wind):
        return super().speed(wind) * (1 - self.load / 4000)


class Cabins(Vessel):
    def __init__(self, *, passengers=0, **rest):
        super().__init__(**rest)
        self.passengers = passengers

    def travel(self, miles, wind, used):
        super().travel(miles, wind, used)
        if wind > 24:
            used["seasick"] += self.passengers // 4


class Clipper(Cargo, Sails):
    def speed(self, wind):
        return super().speed(wind) * 1.2


class Ferry(Cabins, Steam):
    def travel(self, miles, wind, used):
        super().travel(miles // 2, wind, used)
        super().travel(miles // 2, 30 - wind, used)


class Packet(Cabins, Cargo, Steam, Sails):
    def tonnage(self):
        return super().tonnage() + 25


def launch(number):
    length = 40 + number % 50
    if number % 3 == 0:
        return Clipper(length=length, masts=3, load=300 + number % 200)
    if number % 3 == 1:
        return Ferry(length=length, power=700, passengers=number % 150)
    return Packet(length=length, load=200, passengers=40, power=600 + number % 500)


def main():
    totals = {kind: Counter() for kind in (Clipper, Ferry, Packet)}
    for number in range(34000):
        ship = launch(number)
        used = totals[type(ship)]
        for leg in range(8):
            ship.travel(40 + 11 * leg, (number * 7 + leg * 13) % 31, used)
        used["ton miles"] += ship.tonnage() * ship.miles
    for kind, used in totals.items():
        print(kind.__name__, {name: round(used[name]) for name in sorted(used)})


if __name__ == "__main__":
    main()
