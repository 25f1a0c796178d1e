# Script only: a __del__ that runs as the program ends finds no open and no import.
import atexit
import os


class Saver:
    def __del__(self):
        for attempt in (lambda: open(os.devnull).close(), lambda: __import__("os"), lambda: len("")):
            try:
                attempt()
                print("works")
            except Exception as e:
                print(type(e).__name__, e)


class Named:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)


def guarded(name):
    try:
        yield
    finally:
        print("closed", name)


def leave():
    local = Named("local")
    raise SystemExit


ring = Saver()
ring.me = ring
del ring
first = guarded("first")
next(first)
kept = Saver()
last = guarded("last")
next(last)
atexit.register(print, "atexit")
leave()
