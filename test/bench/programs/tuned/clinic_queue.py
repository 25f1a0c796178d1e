"""Discrete-event simulation of a walk-in clinic, with each patient as a generator."""
import heapq
import itertools
import random
import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

PATIENTS = 27000


class Urgency(IntEnum):
    EMERGENCY = 1
    URGENT = 2
    ROUTINE = 3


@dataclass(order=True)
class Event:
    time: float
    serial: int
    process: object = field(compare=False)


class Simulation:
    def __init__(self):
        self.now = 0.0
        self._events = []
        self.serials = itertools.count()

    def schedule(self, process, delay=0.0):
        heapq.heappush(self._events, Event(self.now + delay, next(self.serials), process))

    def run(self):
        while self._events:
            event = heapq.heappop(self._events)
            self.now = event.time
            try:
                command = next(event.process)
            except StopIteration:
                continue
            if callable(command):
                command(event.process)
            else:
                self.schedule(event.process, delay=command)


class Station:
    def __init__(self, sim, staff):
        self.sim = sim
        self.free = staff
        self.waiting = []

    def visit(self, duration, priority=Urgency.ROUTINE):
        def join_queue(process):
            heapq.heappush(self.waiting, (priority, next(self.sim.serials), process))

        arrived = self.sim.now
        if self.free:
            self.free -= 1
        else:
            yield join_queue
        waited = self.sim.now - arrived
        yield duration
        if self.waiting:
            *_, process = heapq.heappop(self.waiting)
            self.sim.schedule(process)
        else:
            self.free += 1
        return waited


class Clinic:
    def __init__(self, *, doctors, seed):
        self.sim = Simulation()
        self.rng = random.Random(seed)
        self.desk = Station(self.sim, staff=2)
        self.doctors = Station(self.sim, staff=doctors)
        self.xray = Station(self.sim, staff=1)
        self.waits = defaultdict(list)

    def patient(self, urgency):
        rng = self.rng
        waited = 0.0
        if urgency is not Urgency.EMERGENCY:
            waited += yield from self.desk.visit(rng.uniform(2, 8))
        waited += yield from self.doctors.visit(rng.triangular(5, 30, 12), priority=urgency)
        if rng.random() < 0.25:
            waited += yield from self.xray.visit(rng.uniform(8, 16), priority=urgency)
            waited += yield from self.doctors.visit(4.0, priority=min(urgency, Urgency.URGENT))
        self.waits[urgency].append(waited)

    def arrivals(self, count):
        for urgency in self.rng.choices(list(Urgency), weights=(1, 3, 8), k=count):
            self.sim.schedule(self.patient(urgency))
            yield self.rng.expovariate(1 / 4.5)


def main():
    for doctors in (4, 5, 6):
        clinic = Clinic(doctors=doctors, seed=doctors)
        clinic.sim.schedule(clinic.arrivals(PATIENTS))
        clinic.sim.run()
        print(doctors, *(f"{urgency.name[0]}={statistics.fmean(waits):.2f}/{statistics.median(waits):.2f}"
                         for urgency, waits in sorted(clinic.waits.items())))


if __name__ == "__main__":
    main()
