# coding: utf-8
# Functions, their code, and the errors of calling them.
def f(a, (b, c)=(1, 2), *rest, **more):
    "doc"
    return a, b, c
def outer():
    x = 1
    return lambda: x
def none(): pass
def two(a, b): pass
def unbound(): x; x = 1
f.tag = 1
for line in r"""
f.func_name
f.func_doc
f.func_defaults
f.func_dict
f.func_globals is globals()
f.func_code.co_varnames
f.func_code.co_argcount
f.func_code.co_flags
outer().func_closure[0].cell_contents
outer().__code__.co_freevars
f.__qualname__
f(0)
f()
f(1, a=1)
none(1)
none(a=1)
two(1)
two(b=1)
two(1, 2, 3)
two(1, 2, c=3)
two(*1)
two(**1)
two(1, a=1, **{"a": 2})
(lambda (a, b), c: a + b + c)((1, 2), 3)
unbound()
setattr(f, "func_globals", {})
[].append()
len(1, 2)
dir(none)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
