"""Correct typing mistakes in a text using word frequencies and edit distance."""
import random
import re
import zlib
from collections import Counter, defaultdict
from functools import lru_cache
from string import ascii_lowercase

SENTENCES = 2500

ONSETS = "b br c ch d f g gr h l m n p pl r s sh st t tr v w".split()
VOWELS = "a e i o u ea ou".split()
CODAS = ["", "", "n", "r", "t", "ck", "ng", "s"]


def invent_word(rng):
    return "".join(rng.choice(ONSETS) + rng.choice(VOWELS) + rng.choice(CODAS)
                   for _ in range(rng.randint(1, 3)))


def mistype(word, rng):
    i = rng.randrange(len(word))
    return word[:i] + rng.choice(ascii_lowercase) + word[i + rng.randint(0, 2):]


def single_edits(word):
    for i in range(len(word) + 1):
        head, tail = word[:i], word[i:]
        if tail:
            yield head + tail[1:]
        if len(tail) > 1:
            yield head + tail[1] + tail[0] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            if tail:
                yield head + letter + tail[1:]


def edit_distance(a, b):
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, start=1):
        current = [i]
        for j, y in enumerate(b, start=1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


def trigrams(word):
    padded = f"^{word}$"
    return {padded[i:i + 3] for i in range(len(padded) - 2)}


def make_corrector(corpus):
    frequency = Counter(re.findall(r"[a-z]+", corpus.lower()))
    index = defaultdict(list)
    for word in frequency:
        for gram in trigrams(word):
            index[gram].append(word)

    @lru_cache(maxsize=2048)
    def correct(word):
        if word in frequency:
            return word
        near = {edit for edit in single_edits(word) if edit in frequency}
        if near:
            return max(near, key=lambda w: (frequency[w], w))
        shared = Counter(w for gram in trigrams(word) for w in index.get(gram, ()))
        shortlist = sorted(shared, key=lambda w: (-shared[w], w))[:12]
        return min(shortlist, key=lambda w: edit_distance(word, w), default=word)

    def replace(match):
        word = match.group()
        fixed = correct(word.lower())
        return fixed.capitalize() if word[0].isupper() else fixed

    return lambda text: re.sub(r"[A-Za-z]+", replace, text)


def main():
    rng = random.Random(26)
    vocabulary = [invent_word(rng) for _ in range(3000)]
    clean, typed = [], []
    for _ in range(SENTENCES):
        words = [vocabulary[int(3000 * rng.random() ** 3)] for _ in range(rng.randint(6, 16))]
        slips = [mistype(w, rng) if rng.random() < 0.2 else w for w in words]
        clean.append(" ".join(words).capitalize() + ".")
        typed.append(" ".join(slips).capitalize() + ".")
    fix = make_corrector("\n".join(clean))
    fixed = [fix(sentence) for sentence in typed]
    print(sum(a == b for a, b in zip(clean, fixed)), zlib.crc32("\n".join(fixed).encode()))


if __name__ == "__main__":
    main()
