"""A dict's size tells its history: how it was made, and when it got a key that is no str."""
import collections
import sys


class Name(str):
    pass


def keys(strs, ints, repeats=1):
    return ([f"k{i}" for i in range(strs)] + list(range(ints))) * repeats


def one_by_one(source):
    d = {}
    for key in source:
        d[key] = 0
    return d


def display(source):
    return eval("{" + ", ".join(f"{key!r}: 0" for key in source) + "}")


def display_of_variables(source):
    return eval("{" + ", ".join(f"source[{i}]: 0" for i in range(len(source))) + "}")


def merged(source):
    d = {"first": 0}
    d.update(one_by_one(source))
    return d


def without_its_ints(source):
    d = one_by_one(source)
    for key in set(source):
        if type(key) is int:
            del d[key]
    return d


def from_a_shrinking_list(source):
    return {key: source.pop() for key in source}


def cleared_and_refilled(source):
    d = one_by_one(source)
    d.clear()
    d["again"] = 0
    return d


def used_as_a_stack(source):
    d = one_by_one(source)
    for n in range(3):
        d[f"top{n}"] = 0
        d.popitem()
    return d


def used_as_a_queue(source):
    d = {}
    for key in source:
        d[key] = 0
        if len(d) > 1:
            del d[next(iter(d))]
    return d


MAKERS = {
    "one by one": one_by_one,
    "ints first": lambda source: one_by_one(reversed(source)),
    "comprehension": lambda source: {key: 0 for key in source},
    "filtered": lambda source: {key: 0 for key in source if key != 0},
    "zip": lambda source: dict(zip(source, range(99))),
    "pairs": lambda source: dict([(key, 0) for key in source]),
    "fromkeys": dict.fromkeys,
    "from a dict": lambda source: dict.fromkeys(one_by_one(source)),
    "from a set": lambda source: dict.fromkeys(set(source)),
    "display": display,
    "variables": display_of_variables,
    "copy": lambda source: one_by_one(source).copy(),
    "unpacked": lambda source: {**one_by_one(source)},
    "merged": merged,
    "deleted": without_its_ints,
    "copy with gaps": lambda source: without_its_ints(source).copy(),
    "stack": used_as_a_stack,
    "queue": used_as_a_queue,
    "shrinking": from_a_shrinking_list,
    "cleared": cleared_and_refilled,
    "subclass": lambda source: one_by_one([*source, Name("own")]),
    "ordered": lambda source: collections.OrderedDict(zip(source, source)),
}
SHAPES = [(s, i, 1) for s in (0, 1, 3, 5, 6, 8, 11) for i in (0, 1, 4)] + [(2, 0, 4), (6, 0, 2), (0, 7, 2), (3, 2, 3)]
for name, make in MAKERS.items():
    for _ in range(3):
        sizes = [sys.getsizeof(make(keys(*shape))) for shape in SHAPES]
    print(name, *sizes)

print([sys.getsizeof({n % 50: n for n in range(count)}) for count in (10, 50, 1000, 100_000)])
print([sys.getsizeof(dict(enumerate(range(count)))) for count in (10, 85, 86, 1000, 100_000)])

growing, steps = {}, []
for n in range(200_000):
    growing[str(n)] = n
    if not steps or sys.getsizeof(growing) != steps[-1]:
        steps.append(sys.getsizeof(growing))
print(steps)
