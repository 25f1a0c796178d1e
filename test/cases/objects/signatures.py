import functools
import inspect
import sys
import weakref

for f in getattr, iter, next, dir, vars, functools.reduce, sys.getsizeof, weakref.proxy, dict.pop, sorted:
    try:
        print(inspect.signature(f))
    except ValueError as e:
        print(e)
print(getattr.__text_signature__)
