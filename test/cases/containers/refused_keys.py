"""What OrderedDict says of a key that it lacks, and where a deque does not pass for a mapping."""
import csv
import io
import types
from collections import OrderedDict, deque


def attempt(label, action):
    try:
        print(label, "->", repr(action()))
    except Exception as error:
        print(label, "!", type(error).__name__, error.args)


for key in (1, 2), (1,), (), None, KeyError("own"), "plain":
    for table in OrderedDict(), OrderedDict(a=1):
        for method in "pop", "move_to_end", "__getitem__", "__delitem__":
            attempt(f"{method} {key!r} of {len(table)}", lambda: getattr(table, method)(key))


class Queue(deque):
    pass


class Keyed(deque):
    def __getitem__(self, key):
        return super().__getitem__(key)


class Second:
    def __index__(self):
        print("__index__")
        return 1

    def __repr__(self):
        return "Second()"


for kind in deque, Queue, Keyed:
    for key in "a", slice(1), 10**30, -1, -3, True, Second():
        attempt(f"{kind.__name__}[{key!r}]", lambda: kind("xy")[key])
        attempt("  get", lambda: kind("xy").__getitem__(key))
        attempt("  set", lambda: kind("xy").__setitem__(key, 0))
        attempt("  del", lambda: kind("xy").__delitem__(key))
    attempt("% unused", lambda: "text" % kind())
    attempt("% of bytes", lambda: b"text" % kind())
    attempt("% keyed", lambda: "%(a)s" % kind())
    attempt("proxy", lambda: types.MappingProxyType(kind()))
    attempt("eval", lambda: eval("1", {}, kind()))
    attempt("exec", lambda: exec("1", {}, kind()))

for name in "_checkClosed", "_checkReadable", "_checkWritable", "_checkSeekable":
    attempt(name, lambda: getattr(io.BytesIO(), name)())
    attempt(name, lambda: getattr(io.BytesIO(), name)(1))
for call in csv.reader, csv.writer, b"".__buffer__:
    attempt("none", call)
    attempt("three", lambda: call(1, 2, 3))
