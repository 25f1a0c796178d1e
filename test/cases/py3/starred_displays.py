# A display with a starred item gathers into a list that may be used again, which no program may notice.
import gc
import sys


def packed(*args):
    return args


def displays(n):
    row, fixed = list(range(n)), tuple(range(n))
    return [
        [*row], [*row, 1], [0, *fixed], [0, *row, 1, *fixed, 2], [*"ab", *row], [*row] + [1], [*[1, 2, 3], *row],
        (*row,), (*fixed, 1), (0, *row, *fixed), (*row, *"ab", row), (*row, 1 if n else 2), (*[*row, 1], [*row], (*fixed, 0)),
        packed(*row, 1), packed(0, *row, *fixed),
    ]


made = [displays(n) for n in (0, 1, 3, 4, 15, 16, 17, 100) * 2]
print(made[2])
print(made[:8] == made[8:])
for results in made[8:]:
    print([(len(result), sys.getsizeof(result)) for result in results[:7]])


class Prying:
    def __iter__(self):
        seen.update((id(found), found) for found in gc.get_objects() if type(found) is list and found[:1] == ["mark"])
        return iter((7, 8))


seen = {}
for i in range(4):
    whole = ("mark", *[i], *Prying(), *[1, 2])
    other = (*[9, 9], 0)
print(sorted(seen.values()))
