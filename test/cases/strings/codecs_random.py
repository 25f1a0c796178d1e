"""Encode and decode seeded input, much of it broken, whole and in pieces.

Each line is a checksum of one codec's outcomes. With an argument, every outcome is printed.
"""

import codecs
import random
import sys
import warnings

VERBOSE = len(sys.argv) > 1
ROUNDS = int(sys.argv[1]) if VERBOSE else 200
ENCODINGS = """utf-8 utf-8-sig utf-7 utf-16 utf-16-be utf-32 utf-32-be ascii latin-1 cp1252 koi8-r
unicode_escape raw_unicode_escape gb2312 gbk gb18030 big5 cp950""".split()
HANDLERS = """strict strict ignore replace backslashreplace xmlcharrefreplace namereplace
surrogateescape surrogatepass positions""".split()
RUNS = [1] * 6 + [3, 9, 50]  # Long runs are converted several characters at once.
NOISE = [bytes([b]) for b in b"\0\x80\x81\xa1\xbf\xc2\xd8\xdc\xe0\xed\xf0\xf4\xff+-\\0789AuUxN{}\n"]
NOISE += [b"\\N{DASH}", b"\\N{bell}", b"\\400", b"\\U0011", b"+2AA", b"\xed\xa0"]

codecs.register_error("positions", lambda error: (f"<{error.start}:{error.end}>", error.end))
warnings.simplefilter("error")
generator = random.Random(1)


def attempt(function, *args):
    try:
        return ascii(function(*args))
    except Exception as error:
        return ascii(f"{type(error).__name__}: {error}")


def in_pieces(encoding, handler, data):
    decoder = codecs.getincrementaldecoder(encoding)(handler)
    return [decoder.decode(data[i : i + 3]) for i in range(0, len(data), 3)], decoder.decode(b"", True)


def outcomes(encoding):
    for _ in range(ROUNDS):
        chars = generator.choices("ab+-\\~\n\xe9\xff€я中文體\ud800\udc80\udfff😀\ufeff\u0800\ud7ff", k=generator.randrange(6))
        text = "".join(c * generator.choice(RUNS) for c in chars)
        handler = generator.choice(HANDLERS)
        yield f"{text!a} {handler} {attempt(text.encode, encoding, handler)}"
        data = bytearray(text.encode(encoding, "ignore"))
        for _ in range(generator.randrange(4)):
            at = generator.randrange(len(data) + 1)
            data[at : at + generator.randrange(2)] = generator.choice(NOISE)
        data = bytes(data)
        yield f"{data} {handler} {attempt(data.decode, encoding, handler)}"
        if (encoding, handler) != ("gb18030", "surrogateescape"):  # There CPython drops a last digit.
            yield f"{data} {handler} in pieces {attempt(in_pieces, encoding, handler, data)}"


for encoding in ENCODINGS:
    total = 0
    for outcome in outcomes(encoding):
        if VERBOSE:
            print(encoding, outcome)
        total = (total * 31 + int.from_bytes(outcome.encode())) % 1000000007
    print(encoding, total)
