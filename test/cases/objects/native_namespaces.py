"""The __dict__ of a native type lists its names in CPython's order."""
import collections
import datetime
import itertools
import sys
import types

for cls in (
    str, bytes, bytearray, memoryview, set, frozenset, dict, list, int, object, type,
    types.FrameType, types.CoroutineType, types.AsyncGeneratorType, type(sys.version_info),
    collections.deque, itertools.chain, datetime.date, datetime.timedelta,
):
    print(cls.__name__, *vars(cls))
