# A generator is closed at once behind enumerate, zip and the like too, however often that happens.
import builtins
import gc
import itertools
from itertools import islice, takewhile

ROUNDS = 3000
log = []


def guarded(name, n=5):
    try:
        yield from range(n)
    finally:
        log.append("close " + name)


def same(thing):
    return thing


def by_break():
    for i, _ in enumerate(guarded("enumerate"), start=1):
        if i == 2:
            break
    log.append("after")
    for _ in filter(None, map(abs, itertools.dropwhile(bool, guarded("nested")))):
        break
    log.append("after")
    for _ in zip(guarded("first"), "abc", enumerate(item for item in guarded("last"))):
        break
    log.append("after")


def by_running_out():
    for _ in zip(guarded("long"), guarded("short", 1), guarded("also long")):
        log.append("round")
    else:
        log.append("else")
    for _ in takewhile(lambda n: n < 1, guarded("takewhile")):
        log.append("round")
    log.append([item for item in islice(guarded("comprehension"), 2)])
    log.append(sum(a for a, _ in zip(guarded("expression"), "ab")))
    for _ in zip(islice(guarded("inner"), 1), guarded("beside")):
        log.append("round")
    log.append("after")


def by_return_and_exception():
    def find():
        for i, item in enumerate(guarded("returned")):
            if item == 1:
                return i

    log.append(find())
    try:
        for _ in enumerate(guarded("outer")):
            for _ in zip(guarded("strict"), "a", strict=True):
                log.append("round")
    except ValueError:
        log.append("caught")


def by_built_ins():
    log.append(list(islice(guarded("list"), 2)))
    log.append(next(islice(guarded("next"), 2, None), None))
    log.append(any(map(bool, guarded("any"))))
    log.append(dict(zip("ab", guarded("dict"))))
    log.append("".join(map(str, islice(guarded("join"), 2))))
    log.append(max(zip(guarded("max"), "ab")))
    first, second = islice(guarded("unpacked"), 2)
    try:
        first, second = enumerate(guarded("too many"))
    except ValueError:
        log.append((first, second))


def still_held():
    kept = guarded("kept", 3)
    for _ in enumerate(same(kept)):
        break
    for _ in (pairs := zip(guarded("named", 3), "abc")):
        break
    for _ in enumerate(same(pairs)):
        break
    log.append((list(islice(same(kept), 1)), list(kept), list(pairs)))


def with_other_wrappers():
    held = []

    def zip(*iterators):
        held.extend(iterators)
        return builtins.zip(*iterators)

    class enumerate(builtins.enumerate):
        def __init__(self, iterable):
            held.append(self)

    def list(iterable):
        held.append(iterable)
        return next(iterable)

    for _ in zip(guarded("function", 2), map(abs, guarded("under it", 2))):
        break
    for _ in enumerate(guarded("subclass", 2)):
        break
    list(map(abs, guarded("no list", 2)))
    for iterator in held:
        log.append([next(same(iterator)), *iterator])


def shown_by_a_frame():
    expression = (item for item in enumerate(guarded("shown", 3)))
    shown = expression.gi_frame.f_locals[".0"]
    next(expression)
    expression.close()
    log.append(list(shown))


for case in by_break, by_running_out, by_return_and_exception, by_built_ins, still_held, with_other_wrappers, shown_by_a_frame:
    stories = set()
    for _ in range(ROUNDS):
        log.clear()
        case()
        stories.add(tuple(map(str, log)))
    print(case.__name__, *stories, sep="\n  ")


def found_by_the_collector():
    for _ in itertools.filterfalse(None, guarded("found")):
        found = [thing for thing in gc.get_objects() if type(thing) is itertools.filterfalse]
        break
    log.clear()
    return log.copy(), list(found[0]), log


print(found_by_the_collector())
