"""A dropped generator or coroutine runs what GeneratorExit reaches, and lets go of its variables either way."""


class Noisy:
    def __del__(self): print("gone")


def passes(held):
    try:
        yield
    except (KeyError):
        print("never")
    except ValueError:
        print("never")


def nested():
    try:
        try:
            yield
        except IndexError:
            print("never")
    finally:
        print("finally")


def catches():
    try:
        yield
    except OSError:
        print("never")
    except BaseException as e:
        print(type(e).__name__)


for make in (lambda: passes(Noisy())), nested, catches:
    g = make()
    next(g)
    del g
    print("after")


class Pause:
    def __await__(self): yield


async def inner(last):
    try:
        if last:
            await Pause()
    finally:
        if last:
            print("inner finally")


async def middle(last): await inner(last)
async def outer(last): await middle(last)


for _ in range(1100):
    try:
        outer(False).send(None)
    except StopIteration:
        pass
c = outer(True)
c.send(None)
del c
print("after")


def renamed():
    try:
        yield
    except TimeoutError:
        print("caught under another name")


TimeoutError = GeneratorExit
g = renamed()
next(g)
del g
print("after")


def renamed_later():
    try:
        yield
    except EOFError:
        print("caught under a later name")


g = renamed_later()
next(g)
EOFError = GeneratorExit
del g
print("after")


def holds(held, keep):
    try:
        yield
    finally:
        print("closing")
        if keep:
            saved.append(held)


saved = []
for keep in False, True:
    g = holds(Noisy(), keep)
    next(g)
    del g
    print("after", len(saved))
saved.clear()
print("end")
