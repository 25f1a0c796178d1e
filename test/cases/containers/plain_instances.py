"""Instances that leave pickling and copying to object, beside those that only seem to."""
import copy
import copyreg
import io
import json
import pickle
import sys


class Plain:
    def __init__(self, **attributes):
        vars(self).update(attributes)


class Slotted:
    __slots__ = "a", "b", "__dict__"


class Asking(Plain):
    def __getattribute__(self, name):
        print("asked for", name)
        return super().__getattribute__(name)


class Meta(type):
    @property
    def __reduce__(cls):
        print("asked the metaclass")


class Governed(Plain, metaclass=Meta):
    pass


class Disguised(Plain):
    __class__ = Plain


class WithArguments(Plain):
    def __getnewargs__(self):
        return ()


def show(value, protocol=4):
    try:
        print(pickle.dumps(value, protocol))
    except Exception as error:
        print(type(error).__name__, str(error).split(" at 0x")[0])


plain, slotted = Plain(a=1), Slotted()
slotted.a = slotted.c = 2
print(plain.__getstate__() is vars(plain), plain.__reduce_ex__(4)[2] is vars(plain), copy.copy(plain).__dict__ is vars(plain))
print(slotted.__getstate__(), slotted.__getstate__()[0] is vars(slotted))
for value in [plain, vars(plain)], [vars(plain), plain], Plain(), slotted, Asking(), Governed(), Disguised(), WithArguments(a=1):
    show(value)
show(plain, 2)
for name in "__reduce_ex__", "__reduce__", "__getstate__":
    show(Plain(**{name: lambda *_: (int, (7,))}))
again, attributes = pickle.loads(pickle.dumps([plain, vars(plain)]))
print(vars(again), attributes, vars(again) is attributes)
print([vars(p) for p in pickle.loads(pickle.dumps([Plain(a=1, b=2), Plain(b=3, a=4), Plain(**dict.fromkeys("abcdefghijk"))]))])


class Meddling:
    def __reduce__(self):
        Plain.__getstate__ = lambda self: pickle.loads(pickle.dumps({"inner": [1]}))
        return int, ()


show([plain, Meddling(), Plain(a=2)])
del Plain.__getstate__
copyreg.pickle(Plain, lambda p: (str, ("registered",)))
show(plain)
del copyreg.dispatch_table[Plain]

# Tables are used again, also after a failure.
show([plain, "text", (i for i in ())])
show(["text", "text"])
for data in b"\x80\x04]\x94(K\x01", b"\x80\x04h\x00.", b"\x80\x04e.", b"\x80\x04\x94........", b"\x80\x04J\x01":
    try:
        pickle.loads(data)
    except Exception as error:
        print(type(error).__name__, error)
file = io.BytesIO()
pickler = pickle.Pickler(file)
pickler.dump(plain), pickler.dump(plain), pickler.clear_memo(), pickler.dump(plain)
print(file.getvalue(), len(pickler.memo.copy()))
for n in 0, 1, 2, 5, 6, 9, 30:
    values = list(range(n)), {str(i): i for i in range(n)}
    print([sys.getsizeof(m.loads(m.dumps(v))) for m in (pickle, json) for v in values])

keys = [a + b + c + d for a in "ab" for b in "abcdefghijklmnopqrstuvwxyz" for c in "ab" for d in "ab"]
first, second = json.loads(json.dumps([dict.fromkeys(keys)] * 2))
print(list(first) == keys, all(a is b for a, b in zip(first, second)))
print(json.loads('[{"b": {"a": 1}}, 2]', object_hook=lambda d: json.loads(json.dumps([list(d), {"z": 1}]))))
print(json.dumps({"b": {"é": 1, "z": {}, "中": {2: 1, 1: 2}}, "a": plain}, sort_keys=True, default=lambda p: json.dumps(vars(p))))
