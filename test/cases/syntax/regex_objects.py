import copy
import re

text = "元类 type 控制 class 的创建，共 3 步；" * 3
words = re.compile(r"(?P<han>[一-龥]+)|(?P<word>[a-z]+)|(\d)", re.I | re.M)
print(words, words.groups, dict(words.groupindex), words.flags)
for m in list(words.finditer(text, 30, 60)):
    print(m, m.lastindex, m.lastgroup, m.regs, m.groups("-"), m.groupdict(), m.pos, m.endpos)
m = words.search(text, 45)
print(m[0], m.group(0, "han", 2), m.span("han"), m.start(2), m.expand(r"<\g<han>\2>"), copy.copy(m) is m)
print(re.findall(r"\w+", text)[:4], re.findall(r"(a)|(b)", "ab"), re.findall(rb"(\d)x?", bytearray(b"1x2")))
print(re.split(r"(,)|;", "a,b;c"), re.split(r"\b", "one two"), re.split("x*", "axb", maxsplit=2))
print(re.sub("x*", "-", "abxd"), re.subn(r"(\w)(\w)?", r"\2\1", "中文字"), re.sub(b".", lambda m: m[0] * 2, b"ab", count=1))
print(re.fullmatch(r"a|ab", "ab"), re.match("b", "ab"), re.compile("b").match("ab", 1), re.compile("^b").match("ab", 1))
print(re.compile("a", re.A) == re.compile("a", re.A), re.compile("a") != re.compile(b"a"), re.Pattern[str])
print(re.Scanner([(r"\d+", lambda _, s: int(s)), (r"\s", None)]).scan("1 22 x"))
for attempt in (
    lambda: words.match(b""),
    lambda: re.match(b"", ""),
    lambda: words.match(5),
    lambda: m.group(9),
    lambda: m["nobody"],
    lambda: re.sub("a", lambda m: 1, "ba"),
    lambda: re.sub("a", r"\3", "a"),
    lambda: re.Match(),
):
    try:
        attempt()
    except (TypeError, IndexError, re.error) as e:
        print(type(e).__name__, e)

for replacement in memoryview(bytearray(rb"\1")), memoryview(bytearray(b"x")), memoryview(rb"\-1-")[::2], bytearray(rb"\1"):
    try:
        print(re.sub(b"(a)", replacement, b"bab"))
    except ValueError as e:
        print(e)
