"""Seeded checks of the results that are put together in scratch space, and of which objects are shared."""
import binascii
import csv
import random
import re
import sys
import unicodedata

r = random.Random(5)


def check(title, results):
    results = list(results)
    print(title, binascii.crc32(ascii(results).encode()), ascii(results[-3:]))


def text(alphabet, most):
    return "".join(r.choices(alphabet, k=r.randrange(most)))


floats = [0.0, 0.5, 1.5, 2.5, 0.125, 0.375, 2.675, 1e-3, 9e-4, 5e-324, 2.0**52 - 0.5, 2.0**52, 9.995, 999999.9999999]
floats += [r.random() * 10 ** r.randrange(-5, 18) for _ in range(1500)] + [r.randrange(10**6) / 2 ** r.randrange(14) for _ in range(1500)]
check("fixed", (f"{x:.{p}f}|{-x:z#12,.{p}f}|" + "%+.*f" % (p, x) for x in floats for p in (0, 1, 2, 3, 6, 12, 13)))
ints = [s * (b**e + d) for s in (1, -1) for b in (2, 10) for e in (0, 1, 3, 4, 9, 10, 18, 19, 38, 57, 63, 64, 128, 462, 463, 1535, 1536) for d in (-1, 0, 1)]
check("digits", (f"{n} {n:,} {n:030_} {n:#_x}" for n in ints))
check("str", (str(n) + "%d %5d %+d %s" % (n, n, n, n) for n in ints))
check("specs", (format(v, s) for v in (7, -1234, 2.5) for s in ("1", "٣", "é^5", "中=+9", " 08,", "<03", "#", "+", "02")))
pairs = [(text("ab,中é", 70), text("ab,中", 3), text("b,类", 4), r.randrange(-1, 4)) for _ in range(1500)]
check("replace", (s.replace(old, new, n) for s, old, new, n in pairs))
check("replace bytes", (s.encode().replace(old.encode(), new.encode(), n) for s, old, new, n in pairs))
lines = [text("abcdefghijklmnop中,", 200) for _ in range(300)]
check("split", ((s.split(","), s.split(",", 3), s.rsplit(","), s.encode().split(b","), s.find("p", 60), s[3:9]) for s in lines))
check("translate", (s.translate({97: None, 98: "B", 99: "see", 20013: 120}) for s in lines))
check("sizes", (sys.getsizeof(x) for s in lines for x in (s.split(","), re.findall("[a-c]", s), re.split(",", s), next(csv.reader([s])))))
marks = "ae\u0301\u0323é中，\u1100\u1161\u11a8가\u0b47\u0b3e\u212b\ud800\uf900"
check("normal", (unicodedata.normalize(f, text(marks, 4)) for f in ("NFC", "NFD", "NFKC", "NFKD") for _ in range(1500)))

long, one, empty = "x" * 300 + "中", "é", ""
print("{}".format(long) is long, "{}{}".format(empty, long) is long, "{0}{1}".format(long, empty) is long, "{:{}}".format(long, "5") is long)
print("{:.1}".format("éa") is one, format(empty, "é<1") is one, "{}".format(1.5), "{}{}".format("a", 1), "{}{:{}{}}!".format("a", "b", ">", "3"))


class Nested:
    def __format__(self, spec):
        return "<{}|{}>".format("%s %d" % ("in", 1), re.sub("a", lambda m: "ba".replace("a", "cd"), spec))

    def __str__(self):
        return f"{self:aa}"


print("{} {:xa} {}".format("first", Nested(), "last"), "%s and %s" % ("first", Nested()))
pattern = re.compile("(a)(b)?")
print([pattern.sub(template, "ab a") for template in (r"\2\1", r"\1", r"\2\1", "")])
print([re.match("(.)" * n, "中文" * 9).regs[-1] for n in range(12)], re.match("(?P<x>a)(?P<y>b)?", "a").groupdict(0))
buffer = bytearray(b"abcd")
found = re.search(b"bc", buffer)
buffer[1:] = b"x"
print(found[0], found.span())
