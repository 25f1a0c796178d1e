# Brings every native type into being: obtype builds many only with their first instance.
# The test supplies `modules`, the names of the native modules.
import contextlib
import importlib

for name in set(modules) - {"IPython"}:
    with contextlib.suppress(ImportError, NotImplementedError):
        importlib.import_module(name)

import _string, _symtable, array, asyncio, codecs, collections, contextvars, datetime, decimal, functools, io, os, pickle, re, struct, sys


async def stream():
    yield


async def wait():
    await anext(stream(), None)
    await asyncio.sleep(0.001)
    wait().__await__().close()


class Faulty:
    def __del__(self):
        raise ValueError


asyncio.run(wait())
sys.unraisablehook = id
Faulty()
views = [view for d in ({}, collections.OrderedDict(), contextvars.Context()) for view in (d.keys(), d.values(), d.items())]
samples = [
    *(None, ..., NotImplemented, vars(int), (1).__add__, iter(int, 0), iter(list[int])),
    *(stream().asend(0), stream().aclose(), stream.__code__.co_lines(), stream.__code__.co_positions()),
    *map(reversed, [[], *views[:3]]),
    *map(iter, ["", "é", b"", bytearray(), memoryview(b""), set(), range(2**70), array.array("b"), *views]),
    *(_string.formatter_parser(""), _string.formatter_field_name_split("a"), _symtable.symtable("", "", "exec")),
    *(codecs.lookup("gbk"), datetime.date.min.isocalendar(), decimal.localcontext(), functools.cmp_to_key(max), sys.get_asyncgen_hooks()),
    *(pickle.Pickler(io.BytesIO()).memo, pickle.Unpickler(io.BytesIO()).memo, struct.iter_unpack("b", b"")),
    *(re.compile("").scanner(""), re.sub("(a)", r"\1", "a"), os.scandir().close()),
]
