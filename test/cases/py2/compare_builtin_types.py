# coding: utf-8
# Built-in values of any types can be ordered.
for line in r"""
None < 0 < {} < [] < "" < ()
1 == 1.0 == 1L
{1: 2} < {1: 3}
{1: 2} < {0: 1, 2: 2}
cmp({"a": 1}, {"b": 0})
[1, "a"] < [1, 2]
max(1, "a", None)
cmp(2 ** 70, 1e30)
{1} < {1, 2}
{1} == [1]
{1} < [1]
cmp({1}, {2})
u"a" < "b"
(1).__cmp__(2)
(1).__cmp__(2L)
hasattr(1, "__eq__")
hasattr(object(), "__eq__")
1j == 1j
1j < "a"
sorted([3, 1L, 2.0, True])
sorted("bAa", key=str.lower, reverse=True)
min([])
sorted([1, 2], lambda a, b: 1.0)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
