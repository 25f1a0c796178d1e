"""OrderedDict, deque and list agree with CPython after any history of operations."""
import random
from collections import OrderedDict, deque

rng = random.Random(3)


def attempt(method, *args):
    try:
        return method(*args)
    except (LookupError, ValueError) as error:
        return len(str(error))


for top in 3, 12, 100:
    d, digest = OrderedDict(), 0
    for step in range(4000):
        key = rng.randrange(top)
        method, *args = rng.choice([
            (d.__setitem__, key, step), (d.__setitem__, key, step), (d.setdefault, key, step), (d.pop, key),
            (d.move_to_end, key), (d.move_to_end, key, False), (d.move_to_end, key, False), (d.popitem, step % 2),
        ])
        digest = hash((digest, attempt(method, *args) or 0, tuple(d.items()), tuple(reversed(d)), d.get(key, 0)))
    print(digest, list(d)[:5])

for maxlen in None, 1, 8, 50:
    q, digest = deque(maxlen=maxlen), 0
    for step in range(3000):
        i = rng.randrange(-20, 20)
        method, *args = rng.choice([
            (q.append, step), (q.appendleft, step), (q.pop,), (q.popleft,), (q.rotate, i), (q.insert, i, step),
            (q.__delitem__, i), (q.__getitem__, i), (q.reverse,), (q.extendleft, range(i % 3)), (q.remove, step + i),
        ])
        digest = hash((digest, attempt(method, *args) or 0, tuple(q), tuple(reversed(q))))
    print(digest, len(q))

items, digest = [], 0
for step in range(6000):
    part = slice(*(rng.choice([None, rng.randrange(-30, 30)]) for _ in "ab"), rng.choice([None, 1, -1, 2, -3]))
    method, *args = rng.choice([
        (items.__setitem__, part, range(step, step + rng.randrange(9))), (items.__setitem__, part, items[part][::-1]),
        (items.__delitem__, part), (items.extend, range(9)), (items.pop, step % 7 - 3), (items.insert, step % 9 - 4, step),
    ])
    digest = hash((digest, attempt(method, *args) or 0, tuple(items), range(step % 40)[part], part.indices(step % 9)))
print(digest)
