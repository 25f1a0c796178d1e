"""Objects as strings, and back."""
from _pickling import PickleError, Pickler, PicklingError
from _unpickling import Unpickler, UnpicklingError
from StringIO import StringIO as _StringIO

__all__ = """PickleError PicklingError UnpicklingError Pickler Unpickler dump dumps load loads
HIGHEST_PROTOCOL""".split()

HIGHEST_PROTOCOL = 2


def dump(obj, file, protocol=None):
    Pickler(file, protocol).dump(obj)


def dumps(obj, protocol=None):
    file = _StringIO()
    dump(obj, file, protocol)
    return file.getvalue()


def load(file):
    return Unpickler(file).load()


def loads(str):
    return load(_StringIO(str))
