# Objects end on time when it is the library, some calls deep, that lets go of them.
import collections
import contextlib
import copy
import unittest.mock


class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): print(self.name, "ends")


class Loud:
    def __deepcopy__(self, memo): print("copying")


table = collections.UserDict(first=Noisy("first"), second=Noisy("second"))


def changes():
    yield "first", None
    print("between")
    yield "second", None
    print("after")


collections.ChainMap(table).update(changes())
box = collections.UserList([Noisy("boxed")])
with contextlib.ExitStack() as stack:
    stack.callback(print, "outer callback")
    stack.callback(box.clear)
    stack.callback(copy.deepcopy, [Loud()])
holder = unittest.mock.sentinel.holder
holder.kept = None
with unittest.mock.patch.object(holder, "kept", None):
    holder.kept = Noisy("patched")
print("restored")
