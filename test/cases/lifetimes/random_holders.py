"""Seeded statements move objects among variables, containers, generators and the library. Each must end at CPython's statement."""
import collections
import copyreg
import hashlib
import random
import sys
import types
import weakref


class Noisy:
    def __init__(self, number, *held): self.number, self.held = number, held
    def __del__(self): ended.append(self.number)


class Plain:
    def __init__(self, held): self.held = held


def paused(held):
    try:
        yield
    finally:
        ended.append(-1)


def started(held):
    generator = paused(held)
    next(generator)
    return generator


def closure(held): return lambda: held


def weakly_known(number, held):
    item = Plain(held)
    references.append(weakref.ref(item, lambda _: ended.append(number)))
    return item


PLACES = ["a", "b", "c", "items[0]", "items[-1]", "table['x']", "queue[0]", "Plain.spare", "copyreg.spare", "copyreg.nest[0][0]",
          "imported.spare", "imported.nest['inner'].spare", "random.Random.spare"]
# A holder is always newer than what it holds, so there are no cycles.
MAKERS = ["None", "None", "{place}", "{place}", "Noisy({number})", "Noisy({number}, {place})", "[[{place}]]", "{{'key': ({place},)}}",
          "started({place})", "closure({place})", "weakly_known({number}, {place})", "collections.deque([Noisy({number})])"]

imported = sys.modules["imported"] = types.ModuleType("imported")
imported.nest, copyreg.nest = {"inner": types.SimpleNamespace()}, [[None]]
items, table, queue = [None] * 100, dict.fromkeys(range(100)), collections.deque([None])
ended, references = [], []
for seed in range(3):
    choose, history = random.Random(seed).choice, []
    exec("".join(f"{place} = None\n" for place in PLACES))
    for number in range(250):
        ended.clear()
        statement = choose(PLACES) + " = " + choose(MAKERS).format(place=choose(PLACES), number=number)
        exec(statement if number % 3 else f"def step():\n    global a, b, c\n    {statement}\nstep()")
        history.append(sorted(ended))
    print(sum(map(len, history)), hashlib.md5(repr(history).encode()).hexdigest())
exec("".join(f"{place} = None\n" for place in PLACES))
