"""Objects as strings, and back."""
from _pickling import PickleError, Pickler, PicklingError
from _unpickling import Unpickler, UnpicklingError, _readers

__all__ = """PickleError PicklingError UnpicklingError Pickler Unpickler dump dumps load loads
HIGHEST_PROTOCOL""".split()

HIGHEST_PROTOCOL = 2


class _File(object):
    """As much of a file as one pickle in memory needs."""

    __slots__ = "write", "read", "readline"


def dump(obj, file, protocol=None):
    Pickler(file, protocol).dump(obj)


def dumps(obj, protocol=None):
    file, pieces = _File(), []
    file.write = pieces.append
    dump(obj, file, protocol)
    return bytes("".join(pieces))


def load(file):
    return Unpickler(file).load()


def loads(str):
    file = _File()
    file.read, file.readline = _readers(str)
    return load(file)
