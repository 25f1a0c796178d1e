"""What sys.excepthook prints: carets, hints, chains, groups and syntax errors."""
import sys


class Stderr:
    def write(self, text):
        sys.stdout.write(text.replace(__file__, "FILE"))

    def flush(self):
        pass


sys.stderr = Stderr()


def report(f):
    try:
        f()
    except BaseException as e:
        sys.excepthook(type(e), e.with_traceback(e.__traceback__.tb_next), None)
    print("=" * 20)


class Account:
    def __init__(self):
        self.balance = 0

    def show(self):
        return balance


def prices(table):
    return (table["价格"] +
            (1)  //  0)


def recurse(n):
    return recurse(n - 1) if n else {}[n]


def chained():
    try:
        try:
            1 / 0
        except ArithmeticError as e:
            raise KeyError("k") from e
    finally:
        raise ValueError("two\nlines")


def grouped():
    inner = ExceptionGroup("inner", [TypeError(i) for i in range(17)])
    try:
        chained()
    except ValueError as e:
        group = ExceptionGroup("outer", [e, inner])
    group.add_note("a note\nof two lines")
    raise group


def deep():
    e = ValueError()
    for level in range(12):
        e = ExceptionGroup(str(level), [e])
    raise e


class Unprintable(Exception):
    def __str__(self):
        raise TypeError


def throw(e):
    raise e


def misimport():
    from sys import argz


report(Account().show)
report(lambda: Account().Balance)
report(lambda: prnt)
report(lambda: itertools)
report(misimport)
report(lambda: prices({}))
report(lambda: prices({"价格": 1}))
report(lambda: recurse(10))
report(chained)
report(grouped)
report(deep)
report(lambda: throw(Unprintable()))
report(lambda: compile("名字 = 1 $ 2", "lesson", "exec"))
report(lambda: compile("f(a for a in b, c)", "lesson", "exec"))
report(lambda: compile("if x:\npass", "lesson", "exec"))
sys.tracebacklimit = 1
report(lambda: recurse(2))

# Script only: it needs __file__.
