# A reachable object is never finalised: random graphs, hot loops, and values that only native code holds.
import collections, functools, gc, heapq, itertools, weakref
state = 12345
def pick(n):
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return (state >> 8) % n
ended = 0
class Node:
    def __init__(self, key=0): self.key, self.alive, self.links = key, True, []
    def __del__(self):
        global ended
        self.alive = False; ended += 1
    def __lt__(self, other): return check(self).key < check(other).key
    def __add__(self, other): return Node(check(self).key + check(other).key)
    def __eq__(self, other): return check(self).key == check(other).key
    def __hash__(self): return check(self).key
    def __repr__(self): return f"N{check(self).key}"
def check(node):
    Node()  # one that does end, so that the heap is searched
    assert node.alive
    return node
def reach(nodes):
    seen, stack = set(), list(nodes)
    while stack:
        node = stack.pop()
        if node is not None and id(node) not in seen:
            assert node.alive
            seen.add(id(node)); stack += node.links
    return len(seen)
roots, total = [None] * 6, 0
for step in range(2500):
    a, b = roots[pick(6)], roots[pick(6)]
    action = pick(6)
    if action < 2 or a is None: roots[pick(6)] = Node()
    elif action == 2: a.links.append(b)
    elif action == 3 and a.links: roots[pick(6)] = a.links.pop(pick(len(a.links)))
    elif action == 4: a.links.append(Node())
    elif pick(100) == 0: gc.collect()
    total += reach(roots)
print(total)
def fresh(n=5): return (Node((i * 3) % n) for i in range(n))
def unpack():
    first, *middle, last = fresh()
    return [first, *middle, last]
for make in [
    lambda: list(fresh()), lambda: tuple(fresh()), lambda: sorted(fresh()), lambda: sorted(fresh(), key=lambda n: Node(-n.key)),
    lambda: set(fresh()), lambda: dict(zip(fresh(), fresh())), lambda: [max(fresh()), min(fresh())], lambda: [sum(fresh(), Node())],
    lambda: [functools.reduce(Node.__add__, fresh())], lambda: [n for pair in zip(fresh(), fresh()) for n in pair], unpack,
    lambda: collections.deque(fresh(), 3), lambda: heapq.nsmallest(2, fresh()), lambda: list(itertools.accumulate(fresh())),
    lambda: list(map(lambda a, b: a + b, fresh(), fresh())), lambda: list(itertools.chain(*itertools.tee(fresh(2)))),
    lambda: list(filter(check, fresh())), lambda: next(itertools.product(fresh(2), fresh(2))), lambda: dict.fromkeys(fresh()),
]:
    made = make(); gc.collect()
    print([check(node) for node in made])
live = [Node(i) for i in range(3000)]
refs = [weakref.ref(node) for node in live]
for i in range(30000): live[i % 3000].links = [Node()]
print(reach(live), all(ref() is not None for ref in refs), ended > 0)
