"""What only the library's objects hold lives on while others die, and ends when those let go or end themselves."""
import argparse
import copyreg
import logging


class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): ended.append(self.name)


def after_some_deaths():
    for _ in range(20):
        Noisy("passing")
    names = [name for name in ended if name != "passing"]
    ended.clear()
    return names


ended = []
argparse.Action.notes = [[{"deep": [Noisy("in a class")]}]]
copyreg.dispatch_table["notes"] = [[Noisy("in a table")], [Noisy("in its neighbour")]]
logging.root.notes = [[]]
print(after_some_deaths())
logging.root.notes[0].append(Noisy("added later"))
print(after_some_deaths())
del copyreg.dispatch_table["notes"][0]
print(after_some_deaths())
moved = argparse.Action.notes.pop()
print(after_some_deaths())
logging.root.notes.append(moved)
del moved
print(after_some_deaths())
del logging.root.notes, copyreg.dispatch_table["notes"]
print(sorted(after_some_deaths()))
