"""exec, eval and compile, and the namespaces that they use."""


def show(f):
    try:
        print(repr(f()))
    except Exception as e:
        print("raised", repr(e))


class Shouting(dict):
    def __missing__(self, name):
        return name.upper()


def outer():
    x = 1
    exec("x = 2")
    return x, locals(), (lambda: print(x)).__code__


names = {}
exec("a = 1", names)
print(list(names), eval("  a + 1", names), eval("hello", {}, Shouting()), outer()[:1])
exec(outer()[2], {}, closure=(type((lambda x: lambda: x)(0).__closure__[0])("from a cell"),))
exec(compile("6 * 7", "lesson", "single"))
show(lambda: _)
show(lambda: eval("len", {"__builtins__": {}}))
show(lambda: eval(1))
show(lambda: eval("1", []))
show(lambda: exec("1", []))
show(lambda: exec(outer()[2]))
show(lambda: compile("1", "lesson", "run"))
show(lambda: compile("1", "lesson", "eval", 1 << 30))
show(lambda: eval(b"# coding: latin-1\n'\xe9'"))
show(lambda: eval(compile("__debug__", "lesson", "eval", optimize=1)))
show(lambda: vars(1))
show(lambda: print(1, 2, sep=3))
