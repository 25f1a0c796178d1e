"""inspect finds a signature for just the built-ins that have one in CPython."""
import collections
import inspect
import itertools
import math
import time

for owner in str, set, dict, BaseException, collections.deque, itertools, math, time.time, classmethod, property:
    named = [(name, vars(owner)[name]) for name in sorted(getattr(owner, "__dict__", ())) if not name.startswith("_")]
    unsigned = []
    for name, native in [(owner.__name__, owner)] + named:
        if callable(native):
            try:
                inspect.signature(native)
            except ValueError:
                unsigned.append(name)
    print(*unsigned)
