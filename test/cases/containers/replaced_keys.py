# Whether a loop notices depends on when the dict's table fills up.
for size in range(1, 13):
    table, seen = eval("{%s}" % ", ".join(f"{i}: None" for i in range(size))), []
    try:
        for key in table:
            del table[key]
            table[key + 100] = None
            seen.append(key)
    except RuntimeError as e:
        seen.append(e)
    print(size, seen, list(table))
