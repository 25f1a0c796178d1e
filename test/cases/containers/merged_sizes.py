"""A merge makes room for all the new items at once."""
import sys


def attributes(n):
    class Record: pass
    record = Record()
    for i in range(n):
        setattr(record, f"a{i}", i)
    return vars(record)


def updated(target, source):
    target.update(source)
    return target


COUNTS = 0, 1, 2, 4, 5, 6, 10, 11, 12, 20, 21, 22, 29, 42, 43
for make in (
    lambda n: dict(attributes(n)), lambda n: {**attributes(n)}, lambda n: updated({"z": 1}, attributes(n)),
    lambda n: {"z": 1} | dict.fromkeys(map(str, range(n))), lambda n: updated({-1: 1}, dict.fromkeys(range(n))),
):
    print([sys.getsizeof(make(n)) for n in COUNTS])

print([sys.getsizeof(attributes(n)) for n in (0, 2)], end=" ")
for n in 0, 2:
    namespace = attributes(n)
    namespace.update(z=1)
    print(sys.getsizeof(namespace), end=" ")

for empty in list.pop, lambda items: items.remove(1), lambda items: items.__delitem__(0):
    single = [1]
    empty(single)
    print(sys.getsizeof(single))
