"""Find characters in long text in every order, while it grows, and agree with a list of them."""

import random
import re

generator = random.Random(3)


def orders(size):
    yield "forward", range(size)
    yield "backward", range(size - 1, -1, -1)
    yield "from both ends", [i // 2 if i % 2 else size - 1 - i // 2 for i in range(size)]
    yield "scattered", generator.choices(range(size), k=200)
    yield "once", [generator.randrange(size)]


def agrees(text, chars, i):
    found = text.find(chars[i], i // 2)
    return text[i] == chars[i] and found == chars.index(chars[i], i // 2) and len(text[:i]) == i


for alphabet in ("中文字a", "aé中😀\ud800", "a" * 300 + "中😀é", "😀😁"):
    print(ascii(alphabet[-4:]))
    for size in (50, 140, 1500):
        chars = generator.choices(alphabet, k=size)
        for name, order in orders(size):
            text = "".join(chars)
            if not all(agrees(text, chars, i) for i in order):
                print("wrong", size, name)
        matches = list(re.finditer("(?s).", "".join(chars)))
        order = generator.sample(range(size), size)
        print(size, all(matches[i].span() == (i, i + 1) for i in order), end=" ")
        bounds = [generator.choices(range(-size - 2, size + 2), k=2) for _ in range(50)]
        print(all(list(text[a:b:-1]) == chars[a:b:-1] for a, b in bounds))

    # Sums share their memory and what is known of it with the strings that they grew from.
    chars = generator.choices(alphabet, k=250)
    family, wrong = [("".join(chars), chars)], 0
    for _ in range(400):
        text, chars = family[-1] if generator.random() < 0.8 else generator.choice(family)
        more = generator.choices(alphabet, k=generator.choice([1, 2, 30]))
        family.append((text + "".join(more), chars + more))
        for text, chars in (family[-1], generator.choice(family), family[-2]):
            wrong += sum(not agrees(text, chars, generator.randrange(len(chars))) for _ in range(3))
            wrong += not agrees(text, chars, max(len(chars) - generator.randrange(1, 20), 0))
    print(wrong, all(list(text) == chars for text, chars in family))

family = [(b"", [])]
for _ in range(600):
    data, numbers = family[-1] if generator.random() < 0.8 else generator.choice(family)
    more = generator.randbytes(generator.choice([0, 1, 5, 90]))
    family.append((data + generator.choice([bytes, bytearray, memoryview])(more), numbers + list(more)))
print(all(type(data) is bytes and list(data) == numbers for data, numbers in family))
data = b"a" * 300 + family[-1][0]
print(data + data == data * 2, data + b"" is data, data.__sizeof__() - len(data))
print(all(list(data[a:b:-1]) == list(data)[a:b:-1] for a, b in bounds))

for text, sep in (("中中中文中中中", "中中"), ("a中文中文中b", "中文中"), ("元类是类的类是", "类是"), ("ab" * 41, "ab" * 20)):
    print(text.rsplit(sep), text.encode().rsplit(sep.encode()) == [p.encode() for p in text.rsplit(sep)])
