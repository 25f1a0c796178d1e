"""Seeded checks of what is scanned a word at a time, or remembered from one use to the next."""
import binascii
import collections
import csv
import io
import json
import pickle
import random
import re
import struct

r = random.Random(11)


def attempt(function, *args, **keywords):
    try:
        return function(*args, **keywords)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def check(title, results):
    results = list(results)
    print(title, binascii.crc32(ascii(results).encode()), ascii(results[-2:])[:200])


def text(alphabet, most):
    return "".join(r.choices(alphabet, k=r.randrange(most)))


spaced = [text("abZ!  \t\n\r\x00\x1c\x1f\x85\xa0£\u1680\u2028\u2010\u3000。中😀", 40) for _ in range(1500)]
check("words", ((s.split(), s.split(None, 2), s.splitlines(), s.strip(), s.strip("a。 "), s.rsplit("!")) for s in spaced))
check("words of bytes", ((b.split(), b.split(None, 1), b.splitlines(True), b.strip(b"\xe4a")) for b in map(str.encode, spaced)))
check("slices", ((s[i:j], len(s[i:j]), s[i:], s[:j]) for s in spaced for i, j in [(r.randrange(-45, 45), r.randrange(-45, 45))]))
check("far slices", (s[i:j] for s in ("abc", "中文字") for i in (-(2**63), 1, 2**63 - 1) for j in (-(2**63), -1, 2**63 - 1)))
cased = [text(r.choice(["azAZ@[`{ 中，あ", "aZ éÉßΣǅ中Ａª"]), 20) for _ in range(1000)]
check("case", ((s.lower(), s.upper(), s.title(), s.capitalize(), s.swapcase(), s.casefold()) for s in cased))
print("distinct hashes", len({hash("a" * i + c + "a" * j) for i in range(18) for j in range(18) for c in "bc"}) > 640)

values = [0, -7, 99999999, 10**8, -(2**63), 1234.5, -0.0, -0.001, float("inf"), "ab", "中文字", True, 2j]
parts = ["", "", "*<", "中^", "0=", ">"], ["", "", "+", " "], ["", "", "z"], ["", "", "#"], ["", "", "0"], ["", "1", "14"], ["", "", ",", "_"], ["", ".0", ".2"], [""] * 3 + list("dfsxX%eG")
specs = ["".join(map(r.choice, parts)) for _ in range(400)]
check("f-strings", (attempt(lambda: f"{v:{spec}}") for spec in specs for v in values))
check("templates", (attempt(form.format, v, w=4) for spec in specs for form in ["<{:" + spec + "}|{w:{w}}"] for v in values))
broken = [text(["{}", "{0}", "{w!r}", "{:{w}}", "{:{w:{w}}}", "{0.real}", "{", "}", "{{", "a"], 5) for _ in range(500)]
check("broken templates", (attempt(form.format, 1, 2, w=3) for form in broken for _ in range(3)))
check("percent", (attempt(text(["%", "%", "s", "d", "X", "f", "-", "0", "5", ".", "*", "l", "中", "\0"], 7).__mod__, (12, -3)[: r.randrange(3)]) for _ in range(3000)))
check("long pieces", (f"{s}{n}{s}" + "%s%d%s" % (s, n, s * 3) + "{}{}{}".format(s, n, s * 3) for n in (5, -(10**18)) for k in range(50, 300, 7) for s in ["x" * k]))


class Again:
    def __format__(self, spec):
        return FORM.format(1.5, "b")


FORM = "{:>6}|{:>6}"
print([FORM.format(Again(), 7) for _ in range(3)])

check("json numbers", (attempt(json.loads, text("-0123456789" * 2 + "..eE+", 20)) for _ in range(4000)))
check("json strings", (attempt(json.dumps, text('ab !#"\\\n\x1f~\x7fé中😀', 20), ensure_ascii=r.random() < 0.5) for _ in range(1500)))
tokens = ['"a"', '"b"', '"\\u4E2d\\n"', '"\\u12g4"', '"\x01 long enough"', '"', "{", "}", "[", "]", ",", ":", " ", "1", '{"a":1,"b":2,"a":3}']
check("json documents", (attempt(json.loads, text(tokens, 7)) for _ in range(4000)))


def session(newline):
    stream = io.StringIO(text("ab\n\r", 12), newline)
    for _ in range(12):
        name, *args = r.choice([("read", 2), ("read",), ("readline",), ("readline",), ("readline", 3), ("seek", 0), ("seek", r.randrange(9)),
                                ("seek", 0, 2), ("write", text("a中\r\n", 6)), ("truncate", r.randrange(9)), ("getvalue",)])
        yield getattr(stream, name)(*args), stream.tell()


check("StringIO", (list(session(newline)) for newline in (None, "", "\n", "\r", "\r\n") for _ in range(300)))
check("csv", (attempt(list, csv.reader([text('ab中,,, "\\\n', 12) for _ in range(2)], escapechar=r.choice([None, "\\"]), skipinitialspace=r.random() < 0.5)) for _ in range(2000)))
check("base64", (attempt(binascii.a2b_base64, text("QUJD" * 3 + "==\n ", 10)) for _ in range(2000)))
check("struct", (struct.unpack(form, struct.pack(form, -2, 513, -70000, 2**40 + 1)) + (struct.pack(form, 1, 2, 3, 4),) for form in ("<bHiQ", ">bHiQ", "bHiQ")))

patterns = [r"(a)?(b+)(c)?d", r"(\w+?)(?:(b)|c)(中*)d", r"(a|ab)((c)|bcd)(\w{2,3})", r"(?:(a)|b)*(c)\2", r"(?=(a+))(.{1,2})[b中]{2}"]
check("groups", (m and (m.regs, m.lastindex) for p in patterns for _ in range(400) for m in [re.search(p, text("abcd中", 14))]))

Pair = collections.namedtuple("Pair", "left right")
shared = []
pairs = [Pair(i, shared) for i in range(7000)]
check("pickle", (pickle.dumps([pairs, pairs[-1], pairs[3]], protocol) for protocol in (2, 4)))
print(pickle.loads(pickle.dumps([pairs, pairs[-1]])) == [pairs, pairs[-1]])


class Unhashable(str):
    __hash__ = None


for template in memoryview(bytearray(rb"\1")), memoryview(bytearray(b"x")), memoryview(rb"\1\1"), bytearray(rb"\1-"), Unhashable(r"\1"):
    print(attempt(re.sub, b"(a)", template, b"bab"), attempt(re.match(b"(a)", b"a").expand, template), attempt(re.sub, "(a)", template, "bab"), sep="\n")
