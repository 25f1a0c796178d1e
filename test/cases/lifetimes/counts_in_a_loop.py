# Counting many times over takes a short cut past the library, which must still see what that holds.
import collections
import logging
import string
import sys
import types


class Thing:
    pass


thing = Thing()


def counts():
    return {sys.getrefcount(thing) for _ in range(5)}


print(counts())
box = [thing, thing]
print("in a list:", counts())
string.kept = thing
print("in a module:", counts())
string.kept = types.SimpleNamespace(inner=[thing])
print("below a module:", counts())
string.kept = box
print("in a list that a module shares:", counts())
del box
print("that only the module has:", counts())
del string.kept
print("let go:", counts())
logging.root.filters.append(thing)
print("in a list of the library's:", counts())
filters, logging.root.filters = logging.root.filters, []
print("which the program has taken:", counts())
del filters
print("and dropped:", counts())
collections.UserDict.kept = thing
string.capwords.__defaults__ = (thing,)
print("in a class and a function:", counts())
del collections.UserDict.kept
string.capwords.__defaults__ = (None,)
print("let go:", counts())


class Noisy:
    def __del__(self): print("ends")


def counts_of_unpacked_items():
    table = {"a": object(), "b": object()}
    items = list(table.values())
    print([sys.getrefcount(item) for _, item in table.items()], [sys.getrefcount(item) for _, item in enumerate(items)])
    print([sys.getrefcount(item) for _, _, item in zip(items, table, items)], list(map(sys.getrefcount, items)), sys.getrefcount(*items[:1]))
    for index, item in enumerate(Noisy() for _ in "ab"):
        del item
        print("round", index)
    print("after")


counts_of_unpacked_items()
