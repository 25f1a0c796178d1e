import heapq
import random

def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[:len(items) // 2]), merge_sort(items[len(items) // 2:])
    out, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            out.append(left[i]); i += 1
        else:
            out.append(right[j]); j += 1
    return out + left[i:] + right[j:]

def main():
    random.seed(1)
    data = [random.randrange(10**6) for _ in range(60_000)]
    print(merge_sort(data) == sorted(data), heapq.nsmallest(3, data))
    x, p = 3, 2**127 - 1
    for _ in range(400_000):
        x = (x * x + 7) % p
    a, b = 0, 1
    for _ in range(40_000):
        a, b = b, a + b
    print(x, a % 1000, pow(3, 2**2000, 2**2203 - 1) % 1000)

main()
