"""Step a laundrette's washing machines through their programmes."""

import random
from collections import Counter
from enum import Enum, Flag, IntEnum, StrEnum, auto


class Phase(Enum):
    IDLE = auto()
    FILL = auto()
    WASH = auto()
    DRAIN = auto()
    RINSE = auto()
    SPIN = auto()


class Part(Flag):
    NONE = 0
    LOCK = auto()
    VALVE = auto()
    HEATER = auto()
    MOTOR = auto()
    PUMP = auto()


class Soil(IntEnum):
    LIGHT = 1
    NORMAL = 2
    HEAVY = 3


class Fabric(StrEnum):
    COTTON = auto()
    WOOL = auto()
    SILK = auto()

    @property
    def delicate(self):
        return self in (Fabric.WOOL, Fabric.SILK)


WATTS = {Part.LOCK: 2, Part.VALVE: 8, Part.HEATER: 1900, Part.MOTOR: 300, Part.PUMP: 40}


def active_parts(phase, fabric):
    match phase:
        case Phase.FILL:
            return Part.LOCK | Part.VALVE
        case Phase.WASH:
            parts = Part.LOCK | Part.MOTOR | Part.HEATER
            return parts & ~Part.HEATER if fabric is Fabric.SILK else parts
        case Phase.DRAIN:
            return Part.LOCK | Part.PUMP
        case Phase.RINSE:
            return Part.LOCK | Part.VALVE | Part.MOTOR
        case Phase.SPIN:
            return Part.LOCK | Part.MOTOR | Part.PUMP
    return Part.NONE


class Washer:
    def __init__(self):
        self.phase = Phase.IDLE
        self.fabric = Fabric.COTTON
        self.soil = Soil.NORMAL
        self.minutes_left = 1

    def tick(self, rng):
        self.minutes_left -= 1
        if self.minutes_left > 0:
            return
        if self.phase is Phase.IDLE:
            self.fabric = rng.choice(list(Fabric))
            self.soil = Soil(rng.randint(Soil.LIGHT, Soil.HEAVY))
        if self.phase is Phase.SPIN or (
            self.phase is Phase.RINSE and self.fabric.delicate
        ):
            self.phase = Phase.IDLE
        else:
            self.phase = Phase(self.phase.value + 1)
        self.minutes_left = 4 * self.soil if self.phase is Phase.WASH else 3


def main():
    rng = random.Random(40)
    washers = [Washer() for _ in range(12)]
    phases, heavy = Counter(), Counter()
    energy = water = 0
    for _ in range(10000):
        for washer in washers:
            washer.tick(rng)
            parts = active_parts(washer.phase, washer.fabric)
            energy += sum(WATTS[part] for part in parts)
            phases[washer.phase] += 1
            if Part.VALVE in parts:
                water += 6
            if washer.soil > Soil.NORMAL:
                heavy[washer.fabric] += 1
    print(", ".join(f"{phase.name} {phases[phase]}" for phase in Phase))
    print("heavy minutes:", ", ".join(f"{kind} {heavy[kind]}" for kind in Fabric))
    print(f"{energy / 60000:.1f} kWh, {water} litres")


if __name__ == "__main__":
    main()
