import enum
import json
from collections import OrderedDict


class Level(enum.IntEnum):
    LOW = 1


data = {"名": ["😀\n\x7f", 1.0, -0.0, 10**20, None, True, (Level.LOW,)], 2: {}, 1.5: float("inf"), None: []}
print(json.dumps(data), json.dumps(data, ensure_ascii=False, separators=(",", ":")), sep="\n")
print(json.loads(json.dumps(data)))
print(json.dumps(OrderedDict(b={3}, a=1), default=list, sort_keys=True), json.dumps({(): 1, "a": 2}, skipkeys=True))
print(json.loads('{"a": 1.5e1, "a": -0}', object_pairs_hook=tuple, parse_float=str), json.JSONDecoder().raw_decode('"中文" rest'))
loop = []
loop.append(loop)
for bad in loop, {(): 1}, object(), float("nan"):
    try:
        json.dumps(bad, allow_nan=False)
    except (TypeError, ValueError) as e:
        print(repr(e))
for bad in "", '["中文" 1]', "[1,]", "{'a': 1}", '{"a" 1}', '{"a": 1,}', '"中', '"\\x"', '"\\u12"', '"\n"', "-", "1.", "[" * 100000:
    try:
        json.loads(bad)
    except (ValueError, RecursionError) as e:
        print(repr(e))
