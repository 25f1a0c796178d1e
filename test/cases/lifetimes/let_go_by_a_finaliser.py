"""What a finaliser or a generator's cleanup lets go of ends in the same statement, not at a collection."""
from contextlib import contextmanager


class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): print(self.name, "ends")


class Forgets:
    def __init__(self): self.resource = Noisy("resource")
    def __del__(self): self.resource = None


class Clears:
    def __init__(self): self.items = [Noisy("item")]
    def __del__(self): self.items.clear()


@contextmanager
def section(held):
    yield


def guarded(argument):
    with section(Noisy("held by the section")):
        yield


def inner(argument):
    yield


def outer(argument):
    yield from inner(Noisy("inner's argument"))


for make in Forgets, Clears:
    make()
    print("after", make.__name__)
for make in guarded, outer:
    generator = make(Noisy("argument"))
    next(generator)
    del generator
    print("after", make.__name__)


def held_twice():
    shared = Noisy("shared")
    return {"first": [shared], "second": Noisy("single"), "third": shared}


held_twice()
print("end")
