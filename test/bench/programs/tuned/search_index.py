"""Index some documents, correct the spelling of queries, and rank the results."""
import math
import random
import string
from collections import Counter, defaultdict
from functools import lru_cache

SIZE = 1600

SYLLABLES = "ka lo mi ter son ra vel nu dis pro an ex".split()
STOP_WORDS = frozenset("the of and a to in".split())
PUNCTUATION = str.maketrans("", "", string.punctuation)


def make_documents(rng, count):
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))) + rng.choice(["", "", "s", "ing", "ed"]) for _ in range(1500)]
    words += sorted(STOP_WORDS) * 60
    for _ in range(count):
        sentences = (" ".join(rng.choices(words, k=rng.randint(6, 14))).capitalize() + "." for _ in range(8))
        yield " ".join(sentences)


def stem(word):
    for suffix in ("ing", "ed", "s"):
        if word.endswith(suffix) and len(word) > len(suffix) + 2:
            return word[:-len(suffix)]
    return word


def terms(text):
    return [stem(word) for word in text.lower().translate(PUNCTUATION).split() if word not in STOP_WORDS]


def edit_distance(a, b):
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, start=1):
        current = [i]
        for j, y in enumerate(b, start=1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


class Index:
    def __init__(self, documents):
        self.postings = defaultdict(dict)
        self.lengths = []
        for number, text in enumerate(documents):
            counts = Counter(terms(text))
            self.lengths.append(counts.total())
            for term, count in counts.items():
                self.postings[term][number] = count

    @lru_cache(maxsize=256)
    def correct(self, term):
        if term in self.postings:
            return term
        near = [t for t in self.postings if t[:2] == term[:2] and abs(len(t) - len(term)) <= 1]
        return min(near, key=lambda t: (edit_distance(term, t), t), default=None)

    def search(self, query, limit=10):
        scores = defaultdict(float)
        for term in filter(None, map(self.correct, terms(query))):
            posting = self.postings[term]
            weight = math.log(len(self.lengths) / len(posting))
            for number, count in posting.items():
                scores[number] += weight * count / self.lengths[number]
        return sorted(scores, key=lambda n: (-round(scores[n], 9), n))[:limit]


rng = random.Random(42)
documents = list(make_documents(rng, SIZE))
index = Index(documents)
check = 0
for n, document in enumerate(documents):
    query = " ".join(document.split()[3:7])
    if n % 3 == 0:
        query = query[:4] + "x" + query[5:]
    for hit in index.search(query, limit=5):
        check = (check * 31 + hit) % 1_000_003
print(len(index.postings), check)
