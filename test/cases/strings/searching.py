"""Search seeded text that is full of near misses, and agree with a comparison at every place."""

import random
import re

generator = random.Random(4)


def wrong(text, sub):
    places = [i for i in range(len(text)) if text[i : i + len(sub)] == sub]
    apart, pieces, end = [], [], 0
    for i in places:
        if i >= end:
            apart.append(i)
            pieces.append(text[end:i])
            end = i + len(sub)
    pieces.append(text[end:])
    expected = places[0] if places else -1, places[-1] if places else -1, len(apart), bool(places), pieces, apart
    found = [m.start() for m in re.finditer(re.escape(sub), text)]
    got = text.find(sub), text.rfind(sub), text.count(sub), sub in text, text.split(sub), found
    return got != expected or any(text.replace(sub, new) != new.join(pieces) for new in (sub[:0], sub[1:] * 3))


for alphabet in ("ab", "a" + "b" * 40 + "c", "中丮丬", "中中中文a", "é😀😁\ud800a"):
    count = 0
    for _ in range(120):
        text = "".join(generator.choices(alphabet, k=generator.choice([3, 9, 20, 70, 300])))
        size = generator.choice([1, 2, 2, 3, 5, 20, 70])
        start = generator.randrange(len(text))
        for sub in (text[start : start + size], text[-size:], "".join(generator.choices(alphabet, k=size))):
            count += wrong(text, sub)
            count += wrong(text.encode("utf-8", "surrogatepass"), sub.encode("utf-8", "surrogatepass")[-size - 1 :])
    print(ascii(alphabet[-3:]), count)

for pattern in (r"(?<=id=)\d+", r"(?<!\w)中\w", r"\d*(?<=1)x", r"(?=.*x)i", r"(?!i)\w=", r"(?<=(\d))x|(?<=\n)$"):
    print(pattern, [m.regs for m in re.finditer(pattern, "id=12 中文 d=中x 21x\n")])
print([line.encode() for line in ("中。文\u2028é\x85…\u2029一\r\n\t" * 2 + "\x1c\u2028").splitlines(True)])
