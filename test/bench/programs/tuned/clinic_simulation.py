"""A discrete-event simulation of a clinic, with a generator for each patient."""
import heapq
import itertools
import random
import statistics
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

SIZE = 71000


class Urgency(IntEnum):
    EMERGENCY = 0
    URGENT = 1
    ROUTINE = 2


@dataclass(order=True)
class Event:
    time: float
    serial: int
    process: Any = field(compare=False)


class Simulation:
    def __init__(self):
        self.now = 0.0
        self.events = []
        self.serials = itertools.count()

    def schedule(self, process, delay=0.0):
        heapq.heappush(self.events, Event(self.now + delay, next(self.serials), process))

    def run(self):
        while self.events:
            event = heapq.heappop(self.events)
            self.now = event.time
            try:
                request = next(event.process)
            except StopIteration:
                continue
            if callable(request):
                request(event.process)
            else:
                self.schedule(event.process, delay=request)


class Staff:
    def __init__(self, sim, count):
        self.sim = sim
        self.free = count
        self.waiting = []

    def serve(self, urgency, duration):
        def join_queue(process):
            heapq.heappush(self.waiting, (urgency, next(self.sim.serials), process))

        asked = self.sim.now
        if self.free:
            self.free -= 1
        else:
            yield join_queue
        waited = self.sim.now - asked
        yield duration
        if self.waiting:
            self.sim.schedule(heapq.heappop(self.waiting)[-1])
        else:
            self.free += 1
        return waited


def main():
    rng = random.Random(3)
    sim = Simulation()
    desk, doctors, lab = Staff(sim, count=2), Staff(sim, count=5), Staff(sim, count=2)
    waits = {urgency: [] for urgency in Urgency}

    def patient(urgency):
        waited = yield from desk.serve(urgency, rng.uniform(2, 8))
        waited += yield from doctors.serve(urgency, rng.uniform(8, 24))
        if rng.random() < 0.3:
            waited += yield from lab.serve(urgency, duration=15.0)
        waits[urgency].append(waited)

    def arrivals():
        for _ in range(SIZE):
            sim.schedule(patient(Urgency(min(2, rng.randrange(6)))))
            yield rng.uniform(0, 7)

    sim.schedule(arrivals())
    sim.run()
    for urgency, times in waits.items():
        print(urgency.name.lower(), len(times), f"{statistics.fmean(times):.3f} {statistics.median(times):.3f}")


main()
