"""Splitting groups, and what except* raises at its end."""


def show(f):
    try:
        print(repr(f()))
    except BaseException as e:
        print("raised", repr(e))


def tree():
    return ExceptionGroup("top", [ValueError(1), ExceptionGroup("in", [TypeError(2), ValueError(3)]), KeyError(4)])


print(tree(), tree().split(ValueError), tree().subgroup(lambda e: e.args == (2,)), tree().subgroup(OSError))
show(lambda: BaseExceptionGroup("m", [ValueError()]))
show(lambda: BaseExceptionGroup("m", [KeyboardInterrupt()]))
show(lambda: ExceptionGroup("m", [KeyboardInterrupt()]))
show(lambda: ExceptionGroup("m", []))
show(lambda: ExceptionGroup("m", [ValueError]))
show(lambda: tree().split("x"))


def reraise():
    try:
        raise tree()
    except* ValueError:
        raise
    except* TypeError:
        pass


def raise_another():
    try:
        raise tree()
    except* ValueError:
        raise OSError(5)


def naked():
    try:
        raise ValueError(1)
    except* ValueError as group:
        caught = group
    return caught


def catch_a_group():
    try:
        raise ValueError(1)
    except* ExceptionGroup:
        pass


for f in (reraise, raise_another, naked, catch_a_group):
    show(f)
