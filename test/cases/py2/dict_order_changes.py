import types

seed = [1]


def below(n):
    seed[0] = (seed[0] * 1103515245 + 12345) % 2147483648
    return seed[0] // 256 % n


class New(object):
    pass


class Classic:
    pass


makers = [New, Classic, lambda: type("T", (), {}), lambda: types.ClassType("C", (), {}), lambda: lambda: 0]
for make in makers * 8:
    owner = make()
    for _ in range(below(25)):
        name = "abcdefghijqy"[below(12)]
        if hasattr(owner, name):
            delattr(owner, name)
        else:
            setattr(owner, name, 1)
    print owner.__dict__.keys()

    d = dict.fromkeys("abcdefghijqy"[below(12)] for _ in range(below(7)))
    for key in d:
        d[(key + "x")[:3]] = d.pop(key)
        print key,
    print d
