from collections import Counter

def step(cells):
    around = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {cell for cell, n in around.items() if n == 3 or n == 2 and cell in cells}

cells = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(1200):
    cells = step(cells)
print(len(cells))
