import random

random.seed(4)
words = ["".join(random.choice("etaoinshr") for _ in range(random.randint(2, 7))) for _ in range(5000)]
lines = [" ".join(random.choices(words, k=12)) for _ in range(20_000)]

def main():
    counts, index = {}, {}
    for number, line in enumerate(lines):
        for word in line.split():
            counts[word] = counts.get(word, 0) + 1
            index.setdefault(word[0], set()).add(number)
    top = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    report = [f"{word:>8} {count:5d} {count / len(lines):.3f}" for word, count in top * 10]
    shouted = 0
    for line in lines:
        out = ""
        for char in line:
            out += char.upper() if char in "aeiou" else char
        shouted += out.count("A") + line.startswith("e") + len("%s: %d" % (line[:5], shouted))
    print(report[0], len(report), shouted, {k: len(v) for k, v in sorted(index.items())})

main()
