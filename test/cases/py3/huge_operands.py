# Operations that need look at only a little of a huge operand.
import sys

huge = (1 << 5000) + 0b1101
for n in huge, -huge, 1 << 1023, 1 << 1024, -(1 << 1024), (1 << 1024) - 1:
    print([(n < x, n == x, x < n) for x in (1.5, 2.0**1023, -sys.float_info.max, float("inf"), float("-inf"), float("nan"))])
    print(n & 0xFF, 7 & n, n & 0, (n & (1 << 70) - 1), n & -4 == n - n % 4, n**0, n in range(3), n in range(n - 2, n + 2), n in range(n, 0, -1), n in range(n, n))

items = [1, 2]
same = items
items *= 1
print(items, items is same)

text, texts = "é" * 300, []
for piece in "a", "é", "字", "b", "😀", "c":
    text += piece
    texts.append(text)
    print(sys.getsizeof(text), end=" ")
print([sys.getsizeof(text) for text in texts], sys.getsizeof(texts[1] + "x"), sys.getsizeof(texts[-1][:200]))

key = b"x" * 1000
print(hash(key) == hash(bytes(bytearray(key))) == hash(memoryview(key)), {key: 1}[key], hash(key + b"y") == hash(key))

smaller, larger = 1 << 4_000_000, 1 << 5_000_000
print(all(smaller % larger is smaller and smaller // larger == 0 for _ in range(100_000)))
print(divmod(-smaller, -larger) == (0, -smaller), divmod(-smaller, larger) == (-1, larger - smaller))

ordered = [-larger, -(2**64), -(2**63), -1, 0, 2**63 - 1, 2**63, 2**64, smaller]
print([[(a < b) - (a > b) + 2 * (a == b + 0) for a in ordered] for b in ordered], 2**64 in ordered, 2**65 in ordered)
