"""Helpers for the with statement."""
import sys
from functools import wraps

__all__ = ["contextmanager", "nested", "closing"]


class GeneratorContextManager(object):
    """What a function under contextmanager returns."""

    def __init__(self, gen):
        self.gen = gen

    def __enter__(self):
        try:
            return self.gen.next()
        except StopIteration:
            raise RuntimeError("generator didn't yield")

    def __exit__(self, type, value, traceback):
        if type is None:
            try:
                self.gen.next()
            except StopIteration:
                return None
            raise RuntimeError("generator didn't stop")
        value = type() if value is None else value
        try:
            self.gen.throw(type, value, traceback)
        except:
            outcome = sys.exc_info()[1]
            if isinstance(outcome, StopIteration):
                return outcome is not value
            if outcome is value:
                return None
            raise
        raise RuntimeError("generator didn't stop after throw()")


def contextmanager(func):
    """Make a context manager of a generator function, whose one yield stands for the block."""
    return wraps(func)(lambda *args, **kwds: GeneratorContextManager(func(*args, **kwds)))


@contextmanager
def nested(*managers):
    """Enter each manager in turn, and give the list of their targets."""
    if not managers:
        yield []
        return
    with managers[0] as first, nested(*managers[1:]) as rest:
        yield [first] + rest


class closing(object):
    """A context manager that calls an object's close method."""

    def __init__(self, thing):
        self.thing = thing

    def __enter__(self):
        return self.thing

    def __exit__(self, *exc_info):
        self.thing.close()
