def solutions(n, row=0, columns=frozenset(), rising=frozenset(), falling=frozenset()):
    if row == n:
        return 1
    return sum(solutions(n, row + 1, columns | {c}, rising | {row + c}, falling | {row - c})
               for c in range(n) if c not in columns and row + c not in rising and row - c not in falling)

print(solutions(10))
