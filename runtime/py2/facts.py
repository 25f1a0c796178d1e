"""Writes facts.txt: the layouts and the names of CPython 2.7's types and modules.

Run it with python2.7.
"""
import __builtin__
import collections
import datetime
import encodings.aliases
import exceptions
import functools
import itertools
import operator
import pkgutil
import re
import thread
import time
import types
import weakref

MODULES = """__builtin__ __future__ _abcoll abc collections contextlib copy copy_reg exceptions
functools gc inspect itertools math new numbers operator sys threading time traceback types weakref
Queue StringIO UserDict UserList atexit bisect datetime heapq json logging os pickle pprint random re
string warnings"""


def native_types():  # type: () -> list[type]
    found = set()  # type: set[type]
    modules = [__builtin__, collections, datetime, exceptions, functools, itertools, operator]
    for module in modules + [thread, types, weakref]:
        found.update(v for v in vars(module).values() if isinstance(v, type))
    samples = [iter([]), iter(()), iter(""), iter(set()), iter(int, 0), reversed([])]
    samples += [getattr({}, "iter" + part)() for part in ("keys", "values", "items")]
    samples += [getattr({}, "view" + part)() for part in ("keys", "values", "items")]
    samples += [iter(__builtin__.xrange(0)), (lambda: found).__closure__[0]]
    samples += [int.__add__, (0).__add__, str.join, vars(dict)["fromkeys"]]
    samples += [iter(collections.deque()), reversed(collections.deque())]
    samples += [re.compile(""), re.match("", ""), time.gmtime(0)]
    found.update(type(sample) for sample in samples)
    return sorted((c for c in found if repr(c).startswith("<type")), key=repr)


def family(c):  # type: (type) -> list[type]
    return [c] + [d for child in type.__subclasses__(c) for d in family(child)]


def main():  # type: () -> None
    with open("facts.txt", "w") as out:
        for c in native_types():
            sizes = c.__basicsize__, c.__itemsize__, c.__dictoffset__, c.__weakrefoffset__
            numbers = " ".join(str(n) for n in sizes + (c.__flags__ & 0x4400,))
            # An attribute that is not a method ends with "=".
            names = [k + ("" if callable(v) else "=") for k, v in sorted(vars(c).items())]
            out.write("%s\t%s\t%s\n" % (repr(c)[7:-2], numbers, " ".join(names)))
        for name in MODULES.split():
            out.write("import %s\t\t%s\n" % (name, " ".join(dir(__import__(name)))))
        made = [repr(c)[7:-2] for c in family(object) if c in native_types()]
        out.write("subclasses\t\t%s\n" % " ".join(made))
        names = [name for _, name, _ in pkgutil.iter_modules(encodings.__path__)]
        names += encodings.aliases.aliases
        out.write("encodings\t\t%s\n" % " ".join(sorted(set(names) - {"aliases"})))


main()
