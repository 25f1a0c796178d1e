import functools

def counted(function):
    calls = 0
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        nonlocal calls
        calls += 1
        return function(*args, **kwargs)
    wrapper.calls = lambda: calls
    return wrapper

@counted
def price(amount, *, rate=0.2, discount=0):
    return amount * (1 + rate) - discount

def scale(value, factor=2, offset=0):
    return value * factor + offset

def adder(n):
    return lambda x: x + n

def main():
    total = 0
    for i in range(400_000):
        total += price(i, discount=1) + scale(i, offset=3) + scale(i) + adder(i)(1)
    print(round(total), price.calls())

main()
