from contextlib import contextmanager

def numbers(n):
    for i in range(n):
        yield i

def pairs(items):
    previous = None
    for item in items:
        if previous is not None:
            yield previous, item
        previous = item

def walk(depth):
    if depth:
        yield from walk(depth - 1)
        yield depth
        yield from walk(depth - 1)

class Refused(Exception):
    pass

def check(n):
    if n % 3 == 0:
        raise Refused(n)
    return n

@contextmanager
def noted(log):
    try:
        yield log
    finally:
        log.append(1)

def main():
    print(sum(a * b for a, b in pairs(numbers(800_000))), sum(walk(16)))
    failed, table, log = 0, {}, []
    for n in range(300_000):
        try:
            check(n)
            table[n]
        except (Refused, KeyError):
            failed += 1
    for n in range(60_000):
        with noted(log):
            pass
    print(failed, len(log))

main()
