def rows(n):
    numbers, words = list(range(n)), "w x y z".split()
    growing = zip(numbers, words, (0.5, None, 2), numbers)
    taken = [next(growing, None)]
    numbers.append(5)
    taken += growing
    numbers.append(6)
    taken += growing
    return [
        taken, list(zip(numbers)), list(zip()), list(zip(numbers, numbers, numbers, strict=True)), list(zip(*[iter(numbers)] * 3)),
        [(c, b, a) for a, b, c in zip(numbers, iter(words), words)], [(c, b, a) for a, b, c in zip(numbers, words, words)],
    ]


for n in 0, 1, 2, 5:
    first = rows(n)
    print(first, all(rows(n) == first for _ in range(1100)))
try:
    list(zip([1, 2], [1, 2], [1], strict=True))
except ValueError as error:
    print(error)
