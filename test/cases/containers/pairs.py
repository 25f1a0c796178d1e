"""Loops that unpack pairs, and lists built from iterators, behave as if every step were taken."""


def logged(name, items):
    for item in items:
        print(name, item, end="; ")
        yield item


def pairs(iterable):
    seen = []
    try:
        for a, b in iterable:
            seen.append((a, b))
    except (ValueError, RuntimeError, ZeroDivisionError) as error:
        seen.append(str(error))
    return seen


class Doubled(enumerate):
    def __next__(self):
        return super().__next__()[1], "again"


for iterable in (
    zip(logged("a", "xy"), logged("b", "z")), zip("ab"), zip("ab", "cd", "ef"), zip("ab", "c", strict=True), zip(),
    enumerate("ab", 2**63 - 1), enumerate(1 // n for n in (1, 0)), enumerate(map(next, [iter("a"), iter("")])),
    Doubled("ab"), {1: 2, 3: 4}.items(), reversed({1: 2, 3: 4}.items()), {"ab": 1},
):
    print(pairs(iterable))


def targets():
    box = [None]
    for x, x in enumerate("a"):
        print(x)
    for box[0], (y, z) in zip("a", ["bc"]):
        print(box, y, z)
    d = {1: 2}
    try:
        for key, value in d.items():
            d[value] = key
    except RuntimeError as error:
        print(error)


targets()


def nested(depth):
    return list(nested(depth - 1) if depth else i for i in range(2))


print(nested(7) == [nested(6)] * 2, [len(list(i for i in range(n))) for n in (0, 1, 511, 512, 513, 5000)])
for meddle in list.clear, list.reverse, list.sort, lambda l: l and l.pop(0), lambda l: l.extend(range(600)):
    grown = []
    grown.extend(meddle(grown) and 0 or i for i in range(5))
    other = list(c for c in "other")
    print(len(grown), grown[:3], grown[-3:], other)
