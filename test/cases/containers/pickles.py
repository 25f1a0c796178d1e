"""Pickles have the bytes that CPython gives them, in every protocol, and load back."""
import binascii
import io
import pickle
import time
from collections import OrderedDict, defaultdict, deque, namedtuple
from types import SimpleNamespace

Point = namedtuple("Point", "x y")


class Outer:
    class Inner:
        def __init__(self):
            self.text, self.me = "中文\ud800\n", self


class Stack(list):
    pass


loop = ([],)
loop[0].append(loop)
VALUES = [
    [0, 255, 256, 65536, -1, 2**31, -(2**31) - 1, -(2**63), 10**700, 0.1, -0.0, True, None, ..., type(None)],
    [b"", b"\xff" * 300, bytearray(b"ab"), "x" * 70_000, 1j, range(3), slice(1), ()],
    [list(range(n)) for n in (1, 1000, 1001)],
    [dict.fromkeys(range(n)) for n in (1, 1000, 1001)],
    [set(range(1000)), frozenset({1, 2})],
    [Stack(range(n)) for n in (1, 2, 1000, 1001)],
    [(i, i / 2) for i in range(9000)],
    loop,
    Outer.Inner(),
    Point(1, 2),
    OrderedDict(a=1), defaultdict(list, b=[]), deque([1], 4), SimpleNamespace(c=2), len, time.struct_time(range(9)),
]
for value in VALUES:
    row = []
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        data, file = pickle.dumps(value, protocol), io.BytesIO()
        pickle.dump(value, file, protocol)
        reader = io.BufferedReader(io.BytesIO(file.getvalue() + b"rest"))
        loaded = pickle.load(reader)
        row.append((binascii.crc32(data), data == file.getvalue(), loaded == value if value is not loop else None, reader.read()))
    print(type(loaded).__name__, row)
