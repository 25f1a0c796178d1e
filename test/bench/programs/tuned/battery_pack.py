"""Charge and drain a battery pack whose cells keep their readings in range."""

from functools import cached_property


class Clamped:
    """An attribute that never leaves the range it was declared with."""

    def __init__(self, low, high):
        self.low = low
        self.high = high

    def __set_name__(self, owner, name):
        self.storage = "_" + name

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        return getattr(instance, self.storage)

    def __set__(self, instance, value):
        setattr(instance, self.storage, min(self.high, max(self.low, value)))


class Cell:
    level = Clamped(0.0, 1.0)
    health = Clamped(0.5, 1.0)
    celsius = Clamped(-20.0, 60.0)

    def __init__(self, grade):
        self.grade = grade
        self.level = 0.5
        self.health = 1.0
        self.celsius = 20.0

    @cached_property
    def rated_capacity(self):
        return 3.0 + 0.04 * self.grade

    @property
    def capacity(self):
        return self.rated_capacity * self.health

    @property
    def charge(self):
        return self.level * self.capacity

    @charge.setter
    def charge(self, amp_hours):
        self.level = amp_hours / self.capacity

    @property
    def voltage(self):
        return 3.0 + 1.2 * self.level

    @property
    def resistance(self):
        return 0.05 / self.health

    def conduct(self, amps, hours):
        self.charge += amps * hours
        self.celsius += amps * amps * self.resistance - 0.1 * (self.celsius - 20)
        self.health -= abs(amps) * hours * self.celsius * 6e-6


class Pack:
    current = Clamped(-4.0, 2.0)

    def __init__(self, size):
        self.cells = [Cell(grade=i * 5 % 7) for i in range(size)]
        self.current = 0.0

    @property
    def voltage(self):
        return sum(cell.voltage for cell in self.cells)

    @property
    def empty(self):
        return any(cell.level < 0.1 for cell in self.cells)

    @property
    def full(self):
        return any(cell.level > 0.95 for cell in self.cells)

    def run(self, amps, hours=0.05):
        self.current = amps
        for cell in self.cells:
            cell.conduct(self.current, hours)
        return abs(self.current) * hours * self.voltage


def main():
    pack = Pack(16)
    delivered = absorbed = 0.0
    for cycle in range(1, 241):
        while not pack.full:
            absorbed += pack.run(1.5 + cycle % 3)
        while not pack.empty:
            delivered += pack.run(-2.0 - cycle % 4)
        if cycle % 60 == 0:
            worst = min(cell.health for cell in pack.cells)
            print(f"cycle {cycle}: in {absorbed:.0f} Wh, out {delivered:.0f} Wh,", end=" ")
            print(f"health {worst:.4f}")


if __name__ == "__main__":
    main()
