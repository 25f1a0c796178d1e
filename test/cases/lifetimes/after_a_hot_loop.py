# A function that a hot loop has worn out ends objects on time again when the program moves on.
class Counted:
    alive = 0

    def __init__(self): Counted.alive += 1
    def __del__(self): Counted.alive -= 1


def use():
    first, second = Counted(), Counted()
    counts = [Counted.alive]
    del first
    counts.append(Counted.alive)
    second = None
    counts.append(Counted.alive)
    return counts


def main():
    for _ in range(20_000):
        use()
    print([use() for _ in range(5)])
    for _ in range(20_000):
        use()
    print(use())


main()
