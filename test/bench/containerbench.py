"""Time the operations of the containers in obtype and in CPython, at two sizes.

usage: python containerbench.py OBTYPE [WORD ...]

operations.py explains the arguments and the table.
"""

# The tables below are data, with related operations on one line.
# ruff: noqa: E501

from operations import compare

SETUP = """
import bisect, collections, functools, heapq, itertools, operator, pickle
l = [i * 7919 % n for i in range(n)]; l2 = l[:]; t = tuple(l); t2 = tuple(l); up = sorted(l); h = up[:]
floats = [i / 7 for i in l]; words = [f'word{i}' for i in l]; pairs = list(zip(l, words)); last = l[-1]
d = dict(pairs); d2 = dict(d); named = dict.fromkeys(words); word = words[-1]
s = set(l); s2 = set(l); half = set(range(n // 2, 2 * n)); q = collections.deque(l); od = collections.OrderedDict(d)
cached = functools.lru_cache(n // 2)(abs); pickled = pickle.dumps(pairs)
"""
OPERATIONS = """
l.append(1); l.pop() | l.append(l.pop(0)) | l.insert(0, 1); l.pop() | l.insert(n // 2, 1); del l[n // 2]
l.remove(last); l.append(last) | l.index(last) | l.count(0) | -1 in l | l.copy() | l.copy().clear() | l[1:] | l[::2] | l[2:5]
l[1:3] = 1, 2 | l[:] = l2 | l.extend(t); del l[n:] | l + l | l * 3 | [0] * n | l == l2 | l < l2 | l.reverse() | repr(l)
list(t) | list(range(n)) | list(reversed(l)) | up.sort() | sorted(l) | sorted(floats) | sorted(words) | sorted(pairs)
sorted(l, key=abs, reverse=True) | sorted(words, key=lambda w: w[-1]) | sum(l) | sum(floats) | max(l) | min(words) | max(1, n)
all(words) | list(enumerate(l)) | list(zip(l, t)) | list(map(abs, l)) | list(filter(None, l))
tuple(l) | t.index(last) | t.count(0) | -1 in t | t[1:] | t + t | t * 3 | t == t2 | hash(t) | repr(t)
d[last] | d.get(last) | named.get(word) | word in named | d.setdefault(last) | d[-1] = 1; del d[-1] | d[last] = d.pop(last)
k, v = d.popitem(); d[k] = v | k = next(iter(d)); d[k] = d.pop(k) | d.copy() | d.copy().clear() | d.update(d2) | d == d2
dict(pairs) | dict.fromkeys(words) | list(d) | list(d.values()) | list(d.items()) | list(reversed(d)) | d.keys() & half | repr(d)
s.add(-1); s.remove(-1) | s.discard(-1) | s.add(s.pop()) | last in s | set(l) | set(words) | frozenset(pairs) | s.copy()
s.union(half) | s & half | s - half | s ^ half | s.update(s2) | s.intersection_update(s2) | s.copy().difference_update(half)
s.symmetric_difference_update(half) | s <= s2 | s.issuperset(l) | s.isdisjoint(half) | s == s2 | list(s) | hash(frozenset(s))
q.append(q.popleft()) | q.rotate(3) | q[n // 2] | od.move_to_end(next(iter(od))) | od.move_to_end(next(reversed(od)), False)
collections.Counter(words) | heapq.heappush(h, heapq.heappop(h) + n) | heapq.heapify(pairs[:]) | bisect.bisect(up, last)
list(map(cached, l)) | functools.reduce(operator.add, l) | list(itertools.chain(l, t)) | list(itertools.product(l, 'ab'))
pickle.dumps(pairs) | pickle.loads(pickled)
"""

if __name__ == "__main__":
    compare({"": SETUP}, OPERATIONS)
