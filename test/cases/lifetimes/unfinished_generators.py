# A generator that a loop or a built-in leaves unfinished is closed at once, however often that happens.
import gc
import io
import sys

ROUNDS = 3000
log = []


def guarded(name="g", n=5):
    log.append("open " + name)
    try:
        yield from range(n)
    finally:
        log.append("close " + name)


def relayed():
    for item in guarded("inner"):
        yield item


def delegating():
    yield from guarded("delegate")


def stubborn():
    try:
        yield 1
    finally:
        yield 2


def failing():
    try:
        yield 1
    finally:
        raise KeyError("in finally")


def same(thing):
    return thing


class Source:
    def __iter__(self):
        yield from guarded("by __iter__")

    def items(self):
        yield from self

    def walk(self):
        yield from guarded("by a method")


def by_break():
    for item in guarded():
        if item == 2:
            break
    log.append("after")


def by_return():
    try:
        for a in guarded("outer"):
            for b in guarded(name="inner"):
                return log.append("value") or a + b
    finally:
        log.append("after")


def by_exception():
    def inner():
        for _ in guarded("callee's"):
            raise ValueError

    for _ in guarded("kept", 2):
        try:
            for _ in guarded("left"):
                try:
                    inner()
                finally:
                    log.append("finally")
        except ValueError:
            log.append("caught")


def by_built_ins():
    log.append(next(guarded("next")))
    log.append(next(guarded("default"), None))
    log.append(any(guarded("any")))
    log.append(all(guarded("all")))
    log.append(any(item > 1 for item in guarded("under any")))
    log.append(next(item for item in guarded("under next") if item))


def through_others():
    for source in relayed, delegating, Source().walk, Source().items:
        for _ in source():
            break
        log.append("after")
    for _ in (item for item in relayed()):
        break
    log.append("after")


def still_held():
    kept = guarded("kept")
    for _ in same(kept):
        break
    for _ in (also := guarded("also", 2)):
        break
    log.append((next(same(kept)), any(same(kept)), list(kept), list(also)))


def with_another_next():
    held = []
    next = held.append
    next(guarded("stored", 3))
    for _ in same(held[0]):
        break
    log.append(list(held[0]))


def beside_an_old_register():
    later = (item for item in guarded("lent", 3))
    next(later)
    try:
        for _ in same(1 / 0):
            for _ in same(()):
                pass
    except ZeroDivisionError:
        log.append(list(later))


def unraisable():
    for _ in stubborn():
        break
    log.append(next(failing()))


sys.unraisablehook = lambda event: log.append(repr(event.exc_value))
for case in by_break, by_return, by_exception, by_built_ins, through_others, still_held, with_another_next, beside_an_old_register, unraisable:
    stories = set()
    for _ in range(ROUNDS):
        log.clear()
        case()
        stories.add(tuple(map(str, log)))
    print(case.__name__, *stories, sep="\n  ")
sys.unraisablehook = sys.__unraisablehook__


def found_by_the_collector():
    for _ in guarded("found"):
        found = [thing for thing in gc.get_objects() if type(thing) is type(relayed()) and thing.gi_suspended and thing.__name__ == "guarded"]
        break
    return [list(thing) for thing in found]


print(found_by_the_collector())


# The end of a generator closes what it is yielding from, even if others have that.
def over(iterable):
    yield from iterable


def plain():
    yield from "abc"


class Closable:
    def __iter__(self):
        return self

    def __next__(self):
        return 1

    def close(self):
        print("closed")


class Lender:
    def __iter__(self):
        return shared


shared = plain()
outer = over(shared)
next(outer)
del outer
print(list(shared))

shared = plain()
outer = over(over(Lender()))
next(outer)
del outer
print(list(shared))

for shared in io.StringIO("a\nb\n"), iter([1, 2]), Closable():
    for _ in over(shared):
        break
    print(getattr(shared, "closed", None))

emptied = 0
for _ in range(ROUNDS):
    shared = plain()
    next(over(shared))
    emptied += not list(shared)
print(emptied)


def nested(depth, by_loop):
    if not depth:
        yield from guarded("deepest")
    elif by_loop:
        for item in nested(depth - 1, by_loop):
            yield item
    else:
        yield from nested(depth - 1, by_loop)


for by_loop in True, False:
    log.clear()
    print(next(nested(500, by_loop)), log)


# What a generator has yielded, and an exception that passes its loop, outlast its closing.
class Noisy:
    def __del__(self):
        log.append("ended")


def maker():
    try:
        yield Noisy()
    finally:
        log.append("closing")
        log.append("closed")


def reraising():
    for _ in guarded("reraised"):
        try:
            raise KeyError(Noisy())
        finally:
            log.append("finally")


log.clear()
made = [next(maker())]
log.append("kept")
del made
try:
    reraising()
except KeyError:
    log.append("caught")
print(log)


# An exception leaves nested loops from the inside out, whatever each runs over.
class Endless:
    def __init__(self, name):
        self.name = name

    def __iter__(self):
        return self

    def __next__(self):
        return 1

    def __del__(self):
        log.append("end " + self.name)


def ignore(frame, event, argument):
    return ignore


def alternating(once_traced):
    for _ in Endless("first"):
        for _ in guarded("second"):
            if once_traced:
                sys._getframe().f_trace = ignore
                sys.settrace(ignore)
                log.append("traced")
                sys.settrace(None)
            for _ in Endless("third"):
                for _ in guarded("fourth"):
                    [Endless("left"), Endless("right"), 1 / 0]


for once_traced in False, True:
    log.clear()
    try:
        alternating(once_traced)
    except ZeroDivisionError:
        print(log)


class Manager(Endless):
    def __enter__(self):
        pass

    def __exit__(self, *details):
        log.append("exit " + self.name)


def managed():
    with Manager("outside"):
        for _ in guarded("between"):
            with Manager("inside"):
                1 / 0


log.clear()
try:
    managed()
except ZeroDivisionError:
    print(log)


# A generator expression's frame shows its iterator, which is then anyone's.
log.clear()
expression = (item for item in guarded("shown"))
shown = expression.gi_frame.f_locals[".0"]
for _ in same(shown):
    break
print(next(same(shown)), list(expression), log)
