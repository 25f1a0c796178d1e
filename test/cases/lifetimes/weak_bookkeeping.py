# An object that the library has put in a weak table of its own still ends on time once the program looks.
import copy
import functools
import logging
import os
import tempfile
import threading
import warnings
import weakref


class Thing:
    pass


thread = threading.Thread(target=int)
ref = weakref.ref(thread)
del thread
print("a thread:", ref())

threads = weakref.WeakSet([threading.Thread(target=int)])
print("threads:", len(threads))

table = weakref.WeakKeyDictionary()
ref = weakref.ref(table)  # the very one by which the table knows itself
del table
print("a table:", ref())

outer, inner = weakref.WeakValueDictionary(), weakref.WeakSet()
outer["inner"] = inner
list(inner)
del inner
print("a table in a table:", list(outer))

members, thing = weakref.WeakSet(), Thing()
print("looked up:", thing in members)
ref = weakref.ref(thing)
del thing
print("then referred to:", ref())

thing, holder = Thing(), Thing()
holder.thing, ref = thing, weakref.ref(thing)
print("its holder looked up:", holder in members)
del thing, holder
print("held by that:", ref())

thing = Thing()
worker = threading.Thread(target=members.add, args=(thing,))
worker.start()
worker.join()
print("added through the library:", len(members))
del thing
print("and gone:", len(members))

thing = Thing()
values = weakref.WeakValueDictionary(a=thing)
copied = copy.copy(values)
del values, thing
print("a copy:", len(copied))

directory = tempfile.TemporaryDirectory()
name = directory.name
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    del directory
    print("a directory:", os.path.exists(name))

handler = logging.NullHandler()
handler.name = "quiet"
del handler
print("a handler:", logging.getHandlerByName("quiet"))

dispatch = functools.singledispatch(int)
ref = weakref.ref(dispatch)
del dispatch
print("a generic function:", ref())
