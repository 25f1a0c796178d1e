"""Sets iterate in CPython's order after any history of operations."""
import random

rng = random.Random(1)


def items():
    top = rng.choice([8, 40, 1000, 10**12])
    scale = rng.choice([1, 1, 8, 64, -1])
    return [rng.randrange(top) * scale for _ in range(rng.choice([0, 1, 3, 5, 9, 20, 90]))]


def operand():
    return rng.choice([list, set, set, frozenset, dict.fromkeys])(items())


MAKERS = ["union", "intersection", "difference", "symmetric_difference"]
CHANGERS = ["update", "intersection_update", "difference_update", "symmetric_difference_update"]
for _ in range(40):
    s, digest = set(items()), 0
    for _ in range(150):
        choice = rng.randrange(7)
        if choice == 0:
            s = getattr(s, rng.choice(MAKERS))(operand())
        elif choice == 1:
            getattr(s, rng.choice(CHANGERS))(operand())
        elif choice == 2 and s:
            digest += s.pop()
        elif choice == 3:
            for item in items():
                s.discard(item)
        elif choice == 4:
            for item in items():
                s.add(item)
        elif choice == 5:
            s = s.copy()
        else:
            keys = dict.fromkeys(items()).keys()
            s = rng.choice([keys & s, keys | s, keys - s, keys ^ s, s - keys])
        digest = hash((digest, tuple(s), s.__sizeof__(), frozenset(s)))
    print(digest, list(s)[:6])

print({100, 8, 16, 0, 33}, {1.5, -2, (1, 2), True, None is None}, frozenset({3, 11, 19}))
print({1} & {1.0}, {1.0, 2} & {1}, {1} | {1.0}, {1, 2} in {frozenset({1, 2})})

large = set(range(0, 7 * 60000, 7))
large -= set(range(0, 7 * 60000, 21))
print(hash(tuple(large)), hash(tuple(large ^ {large.pop() for _ in range(300)})), large.__sizeof__())
large.difference_update(list(large)[5:])
print(large, large.__sizeof__())


class Noisy(int):
    def __del__(self):
        print("ends", int(self))


noisy = {Noisy(5), Noisy(1), Noisy(3)}
del noisy
print("ended")


class Clash:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return self.n % 7 * 64

    def __eq__(self, other):
        asked.append((self.n, other.n))
        return self.n == other.n


for size in (3, 20, 200):
    asked = []
    a, b = ({Clash(rng.randrange(2 * size)) for _ in range(size)} for _ in "ab")
    results = [a & b, a | b, a - b, a ^ b, a.copy()]
    a -= b
    print(a <= results[1], a.isdisjoint(b), len(asked), hash(tuple(asked)), hash(tuple(item.n for s in results for item in s)))


class Asked:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        print("asked")
        return False


# A set that has been emptied item by item takes another as a new set would.
for size in range(5, 40, 3):
    source = {n * 64 + 29 for n in range(size // 2)} | {-1, -2}
    emptied = set(range(size))
    for n in range(size):
        emptied.discard(n)
    emptied.update(source)
    print(emptied)
source, emptied = {Asked(), Asked()}, {1, 2, 3, 4}
while emptied:
    emptied.pop()
print("update")
emptied.update(source)
