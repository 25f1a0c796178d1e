"""Which overrides of a built-in's subclass the native modules call, and which they pass by."""
import bisect, copy, datetime, decimal, json, sys
from collections import OrderedDict, deque


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!", type(error).__name__, error)


class Loud:
    def __len__(self):
        print("len")
        return 0


class Row(Loud, list): pass
class Ordered(Loud, OrderedDict): pass
class Name(str): pass
class Money(decimal.Decimal): pass


class Distinct(deque):
    def __iter__(self): return iter(sorted(set(super().__iter__())))


class Squares(dict):
    def __missing__(self, n): return n * n


price = Money("1.5")
price.currency = "元"
for source in """
json.dumps(Row([1, 2]))
Ordered(a=1), Ordered()
Distinct([2, 1]) == deque([1, 2]), deque([2, 1]) > Distinct([2, 1]), Distinct([1, 1]) < deque([1, 1]), deque([1, 1]) <= Distinct([1, 1])
sys.intern(Name("a"))
bisect.bisect_left(Squares(), 49, 0, 100)
bisect.bisect_left({1: 2}, 49)
bisect.bisect_left({}, 49)
copy.copy(price) is price, copy.deepcopy([price])[0].currency
decimal.Decimal(3.14159, 2)
decimal.Decimal(context=None, value="1"), decimal.Decimal("1", decimal.Context())
decimal.Decimal([1])
datetime.date("2020-01-01")
datetime.date(2020, "1")
datetime.date(2020, 1)
datetime.date(2020.0, day=1)
datetime.date(year="2020")
datetime.datetime(datetime.date(2020, 1, 1))
datetime.datetime("2020-01-01", "%Y-%m-%d")
""".strip().splitlines():
    show(source)
