import marshal


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def outer(a, /, b=1, *rest, c, **more):
    "Doc."
    free = 2

    def inner():
        return a + free + 0.0

    return inner


code = outer.__code__
for name in dir(code):
    if name.startswith("co_") and name not in ("co_filename", "co_consts", "co_lnotab"):
        value = getattr(code, name)
        print(name, list(value()) if callable(value) else value)
print(code == code.replace(), hash(code) == hash(code.replace()), code == code.replace(co_name="x"), code == code.replace(co_filename="x"))
inner = outer(1, c=0).__code__
print(inner == inner.replace(co_consts=(None, -0.0)), inner == inner.replace(co_consts=(None, 0)), inner.co_freevars)
print(eval((lambda: 1).__code__.replace(co_consts=(None, [5]))))
attempt(lambda: code.replace(co_argcount=-1))
attempt(lambda: code.replace(co_argcount=50))
attempt(lambda: code.replace(co_nlocals=1))
attempt(lambda: code.replace(co_code=b"x"))
attempt(lambda: code.replace(co_code="x"))
attempt(lambda: code.replace(co_names=(1,)))
attempt(lambda: code.replace(1))
attempt(lambda: code.replace(nothing=1))
attempt(lambda: type(code)())
attempt(lambda: setattr(code, "co_name", "x"))
attempt(lambda: setattr(code, "co_code", b""))

cycle = [1]
cycle.append(cycle)
data = None, True, ..., -1, 2**70, -(2**31) - 1, 1.5, 2j, "a", "中\ud800", b"b", [()], {1: {2}}, frozenset([3]), StopIteration
for version in range(5):
    print(marshal.loads(marshal.dumps(data, version)) == data, marshal.loads(marshal.dumps(code, version)) == code)
print(marshal.dumps(data, 2), marshal.dumps(1), marshal.loads(marshal.dumps(cycle)))
for bad in b"", b"i\0", b"?", b"0", b"r\1\0\0\0", b"[\xff\xff\xff\xff", b")\1" * 3000:
    attempt(lambda: marshal.loads(bad))
attempt(lambda: marshal.dumps(object()))

# Constant sets iterate in CPython's order.
print([x for x in {8, 0, 16, 24, 32, 40}], {8, 0, 16}, {64, 32, 0, 96, 128, 1, 33}, [x for x in {16, 8, 0}])
