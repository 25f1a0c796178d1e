"""JSON is written and read with 2.7's types, order and complaints, under any options."""
import collections
import json
import random

r = random.Random(2)


class Whole(int):
    def __str__(self): return "whole"


class Other(object):
    def __repr__(self): return "other"


NAMES = ["k1", "k2", "name", "a", u"b", "x", "y"]
KEYS = [0, -5, 2**70, 3L, 1.5, 1e22, float("-inf"), True, False, "", 'q"\\\n\x7f\x01/', u"\u6587", u"\U0001f600", Whole(3), (1,)]
ATOMS = KEYS + [None, float("nan"), "\xe4\xb8\xad", "\xff", u"\ud800", Other()]
WRITING = dict(
    skipkeys=True, ensure_ascii=False, check_circular=False, allow_nan=False, indent=2,
    separators=(",", u":"), encoding="latin-1", default=repr, sort_keys=True,
)
READING = dict(
    object_hook=dict.items, object_pairs_hook=list, parse_float=repr, parse_int=repr,
    parse_constant=repr, strict=False, encoding="latin-1",
)
DOCUMENTS = [
    '{"a": [1, 2.5, {"b": null}], "c": "x\\ny\xe4\xb8\xad\\u4e2d", "d": -1e3, "e":1,"f":2,"g":3}',
    '["\\ud83d\\ude00", "", [], {}]', '"abc"', " 12 ",
]
SCRAPS = list('{}[],: "\\x1-0\n\xff') + r'"a" \u \u00e9 \ud83d \ude00 .5 e3 null NaN -Infinity \n 99999999999999999999'.split()


def show(function, *args, **options):
    try:
        print repr(function(*args, **options))
    except (TypeError, ValueError) as e:
        print type(e).__name__, e


def make(depth):
    kind = r.randrange(7) if depth else 0
    if kind < 3:
        return r.choice(ATOMS[: r.choice([6, 13, None])])
    if kind < 5:
        return r.choice([list, tuple])(make(depth - 1) for _ in range(r.randrange(4)))
    pairs = [(r.choice(r.choice([KEYS, NAMES, NAMES])), make(depth - 1)) for _ in range(r.randrange(8))]
    return r.choice([dict, dict, collections.OrderedDict])(pairs)


def some(options):
    return {name: value for name, value in sorted(options.items()) if r.random() < 0.15}


for _ in range(600):
    data, options = make(2), some(WRITING)
    show(json.dumps, data, **options)
    show(list, json.JSONEncoder(**options).iterencode(data))

for _ in range(2000):
    text = r.choice(DOCUMENTS)
    for _ in range(r.randrange(3)):
        at = r.randrange(len(text) + 1)
        text = text[:at] + r.choice(SCRAPS) * r.randrange(2) + text[at + r.choice([0, 0, 1, 99]) :]
    show(json.loads, r.choice([text, text.decode("utf-8", "replace")]), **some(READING))
