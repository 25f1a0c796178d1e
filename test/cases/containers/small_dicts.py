# Small dicts agree with a list of pairs through any mix of operations, with keys whose hashes share their low bits.
import collections, random
class Clash:
    def __init__(self, n): self.n = n
    def __hash__(self): return 128
    def __eq__(self, other): return isinstance(other, Clash) and self.n == other.n
    def __repr__(self): return f"Clash({self.n})"
KEYS = [0, 128, 256, 1, 129, -1, -2, 2**61 - 1, 0.5, "a", "bb", "", (), (1, 2), None, Clash(1), Clash(2), 127, 255]
chance = random.Random(1)
for kind in dict, collections.OrderedDict:
    for size in 3, 6, 9, 14:
        checked = 0
        for _ in range(12):
            keys, d, pairs = chance.sample(KEYS, size), kind(), []
            for step in range(120):
                key, action = chance.choice(keys), chance.randrange(12)
                others = [pair for pair in pairs if pair[0] != key]
                if action < 6:
                    d[key] = step
                    pairs = [(k, step if k == key else v) for k, v in pairs] + [(key, step)] * (others == pairs)
                elif action < 8: d.pop(key, None); pairs = others
                elif action == 8 and d: assert d.popitem() == pairs.pop()
                elif action == 9: d = chance.choice([kind.copy, kind, lambda d: kind({**d}), lambda d: kind(zip(d, d.values())), lambda d: kind() | d])(d)
                elif action == 10 and step % 8 == 0: d.clear(); pairs = []
                elif key in d and kind is not dict: d.move_to_end(key, last=False); pairs = [(key, d[key])] + others
                assert list(d.items()) == pairs
                assert [d.get(k) for k in keys] == [next((v for found, v in pairs if found == k), None) for k in keys]
                checked += len(d)
        print(kind.__name__, size, checked)
