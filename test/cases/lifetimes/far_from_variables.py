"""Finding live objects at the end of thin chains leaves enough of the budget for the dead, beside a large heap."""
from contextlib import ExitStack, contextmanager

records = [{"id": i, "tags": [i]} for i in range(60_000)]
closed, ended = [], []


class Noisy:
    def __del__(self): ended.append(True)


@contextmanager
def section():
    try:
        yield
    finally:
        closed.append(True)


def wrapper():
    with ExitStack() as stack:
        stack.enter_context(section())
        yield


def dispatch(options):
    teardowns = []
    for _ in range(3):
        teardowns.append(wrapper())
        next(teardowns[-1])
    while teardowns:
        next(teardowns.pop(), None)


late = []
for round in range(300):
    dispatch({i: [i] for i in range(60)})
    if round % 60 == 0:
        Noisy()
        if not ended:
            late.append(round)
        ended.clear()
print(late, len(closed))
