# Code that ran often while nothing had a finaliser still ends objects on time once something has.
import weakref


class Plain:
    def __init__(self, name):
        self.name = name


class Noisy(Plain):
    def __del__(self):
        log.append(f"{self.name} ends")


def followed(name):
    made = Plain(name)
    references.append(weakref.ref(made, lambda _: log.append(f"{name} has gone")))
    return made


def work(make):
    item = make("first")
    log.append("made")
    item = make("second")
    log.append("replaced")
    try:
        [make("third"), 1 / 0]
    except ZeroDivisionError:
        log.append("failed")
    del item
    log.append("deleted")


log, references = [], []
for make in Noisy, followed, Noisy:
    for _ in range(5000):
        work(Plain)
    log.clear()
    work(make)
    print(log)
