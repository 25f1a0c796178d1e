# A comprehension makes room by a guess at its length, which must not show even when it is wrong.
import sys
from collections import deque

text = "元类是创建类的类 metaclass"
sources = {
    "text": lambda: text,
    "items": lambda: dict.fromkeys(text).items(),
    "zip": lambda: zip(text, range(99), text[3:]),
    "no zip": zip,
    "nested": lambda: enumerate(zip(map(ord, text), deque(text))),
    "generator": lambda: zip(text, (c for c in text[:5])),
    "numbers": lambda: map(abs, range(-40, 90, 9)),
}
for name, source in sources.items():
    for _ in range(150):
        listed, distinct = [x for x in source()], {x for x in source()}
    print(name, len(listed), sys.getsizeof(listed), len(distinct), sys.getsizeof(distinct))
print(distinct)

growing = [1, 2]
print({growing.append(n + 2) or n if n < 30 else 0 for n in growing})
