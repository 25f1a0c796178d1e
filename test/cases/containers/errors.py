"""Containers and the built-in functions refuse bad input in CPython's words."""
import bisect
import heapq
import operator
import pickle
import warnings
from collections import OrderedDict, defaultdict, deque, namedtuple
from functools import cmp_to_key, lru_cache, partial, reduce
from itertools import *
from types import MappingProxyType, SimpleNamespace

CASES = r"""
[][0]; [1][1.0]; [1]['a':]; ()[0]; ()['a']; [] + (); () + []; [] * 1.5; [1] * 2**62; [1][2**70]; [].pop(); [1].pop(1); [].pop('a')
[].pop(1, 2); [].append(); [].insert(1); [].remove(1); [].index(1); ().index(1); [].index(1, None); [].index(); [].count()
[].sort(1); [].sort(cmp=1); [].clear(1); [].extend(1); list(1, 2); list(a=1); tuple(1); tuple(1, 2); tuple(a=1); hash([]); hash(([],))
[].__setitem__(slice(None), 1); [1].__setitem__(slice(0, 1, 2), 1); [1].__setitem__(slice(0, 1, 2), []); [].__delitem__(0); [].copy(a=1)
{}[1]; {}[1, 2]; {}[[]]; {}.pop(1); {}.pop(); {}.get(); {}.get(1, default=2); {}.popitem(); dict(1); dict([1]); dict(['abc']); dict(1, 2)
{}.update(1, 2); {} | []; {} < {}; dict.fromkeys(); {}.keys()[0]; {}.keys() & 1; {1: []}.items() | {1}; hash({}.keys()); {}.keys(1)
{1: []}.items() ^ {1: []}.items(); {1: 2}.keys() <= {1}; {}.values() == {}.values(); type({}.keys())(); list(reversed({1: 2, 3: 4}.items()))
set(1); set(1, 2); set(a=1); frozenset(1, 2); {[]}; {{1}}; set().pop(); set().remove(1); set().remove({1}); set() | []; set() < []
set().add(); set().union(1); set().issubset(1); set().update(a=1); frozenset().add; set().copy(1); set().isdisjoint([[]])
range(); range(1, 2, 3, 4); range(1.0); range(1, 2, 0); range(stop=1); range(3)[3]; range(3)['a']; range(3).index(5); range(3).index('a')
len(range(2**70)); range(2**70)[-1]; range(2**70)[::-2**65]; 2**69 in range(0, 2**70, 2); range(3) < range(4); range(True); range(3).start
list(reversed(range(-2**63, 2**63 - 1, 2**62))); hash(range(0)) == hash(range(5, 2)); hash(slice(1, 2, 3)); slice(); slice(1).indices(-1)
slice('a').indices(1); slice(1, 2) < slice(1, 3); setattr(slice(1), 'start', 1); iter(range(5)).__reduce__(); iter({1: 2}).__reduce__()
enumerate(); enumerate(1); enumerate([], 'a'); enumerate([], 1, 2); enumerate([], x=1); enumerate(start=1); list(enumerate('ab', 2**63 - 1))
zip(1); zip(x=1); list(zip('a', 'ab', strict=True)); list(zip('ab', 'ab', 'a', strict=True)); map(abs); map(abs, 1); map(abs, [], x=1)
filter(None); reversed({1}); reversed(); reversed(iter([])); iter(); iter(1); iter(1, 2); next(); next([]); next(iter([])); aiter(1); anext(1)
max(); max([]); max(1); max(1, 2, default=3); max([1], x=1); max(key=abs); min(1, 'a'); max([], default=None); max(1, 1.0); min(1.0, 1)
sum(); sum(1); sum(['a']); sum([], ''); sum([], b''); sum([0.1] * 10); sum([1, 1e100, 1, -1e100]); sum([2**63 - 1, 1, 0.1]); sum([[1]], start=[])
sorted(); sorted([], None); sorted(iterable=[]); sorted([], x=1); sorted(1); all(); any(1); len(1); len(); len([], []); abs('a'); divmod(1)
divmod('a', 1); pow(1); pow('a', 1); pow(2, 3, 'a'); pow(exp=2, base=3); format(1, 2); format(); getattr(1); getattr(1, 2); hasattr(1)
setattr(1, 'a'); delattr(1, 'a'); isinstance(1); isinstance(1, 1); issubclass(1, int); dir(1, 2); id(); repr(a=1); callable(); ascii('中')
MappingProxyType([]); MappingProxyType(); MappingProxyType({1: 2}); str(MappingProxyType({1: 2})); MappingProxyType({}) | {1: 2}
operator.setitem(MappingProxyType({}), 1, 2); operator.ior(MappingProxyType({}), {}); SimpleNamespace(1); SimpleNamespace(b=1, a=2)
deque(1); deque([], -1); deque([], 'a'); deque([], 1, 2); deque()[0]; deque()[:]; deque().pop(); deque().remove(1); deque().index(1)
deque().index(); deque().insert(1); deque([1], 1).insert(0, 1); deque() + []; deque([1, 2], 3) * 2; deque().rotate(1, 2); deque().append()
defaultdict(1); defaultdict()[1]; defaultdict(list, a=1) | {1: 2}; OrderedDict(1, 2); OrderedDict([()]); OrderedDict(['abc']); OrderedDict(a=1)
OrderedDict().popitem(); OrderedDict().move_to_end(1); OrderedDict().pop(1); OrderedDict(a=1).items(); OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1)
namedtuple('P', 'x').x; setattr(namedtuple('P', 'x')(1), 'x', 2); partial(); partial(1); partial(partial(max, 1), 2, key=abs); reduce(max, [])
reduce(max, 1); reduce(max); cmp_to_key(max)(); cmp_to_key(max)(1) < 1; lru_cache(abs)([]); operator.itemgetter(); operator.itemgetter(1)()
operator.attrgetter(1); operator.attrgetter('a.b', 'c'); operator.methodcaller('f', 1, a=2); operator.concat(1, 2); operator.indexOf([], 1)
operator.add(1); operator.neg(); heapq.heappop([]); heapq.heappush((), 1); heapq.heapify(()); bisect.bisect([], 1, -1); bisect.bisect(1, 1)
bisect.bisect([], 1, 0, 'a'); count('a'); count(1, 2.0); count(True); repeat(1, -1); repeat(); cycle(); islice([]); islice([], -1); islice([], -5)
islice([], 'a', 1); islice([], 1, 2, 0); islice([], 1, 2, 3, 4); chain(a=1); list(chain(1)); product(repeat=-1); product(x=1); combinations([])
combinations([], -1); permutations([], 'a'); batched([], 0); tee([], -1); zip_longest(x=1); accumulate(); groupby(); starmap(abs); pairwise()
pickle.dumps({'a': [1, 2.0, b'x', (None, True)], 2**70: {-300}}); pickle.dumps([range(2), '中\n', b'\xff', {1: 2}], 0); pickle.dumps(1, 9)
pickle.dumps(OrderedDict(a=deque([1, 2])), 2); pickle.dumps(x for x in ''); pickle.loads(b''); pickle.loads(b'z'); pickle.loads(b'K'); pickle.loads('a')
"""
warnings.simplefilter("ignore", SyntaxWarning)
for case in CASES.replace("\n", "; ").split("; ")[1:-1]:
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "->", type(error).__name__, error)
