# coding: utf-8
"""What counts as a space or a letter, what translate accepts, and the hashes of long keys."""
from StringIO import StringIO

for test in str.isalnum, str.isalpha, str.isdigit, str.isspace:
    print test(""), test("a1"), test("1中"), repr(filter(test, map(chr, range(256))))

for end in "\t\x0c\x1c \x85\xa0\x00", u"\t\x0c\x1c \x85\xa0\u2028\u3000中\x00":
    out = StringIO()
    for c in end:
        print >>out, "a" + c, end[:0],
    print repr(out.getvalue())

for table in (
    {97: u"文字", 0x4E2D: None, 98: 0x6587}, {97: "x"}, {97: 98L}, {97: True}, {97: -1}, {97: 0x110000}, {97: 1.0},
    "".join(map(chr, range(256))), "中", u"x" * 98, [None] * 98, (u"a", "中"), None,
):
    for text in u"ab中", u"":
        try:
            print repr(text.translate(table))
        except TypeError as e:
            print "TypeError", e
try:
    "a".translate((u"a",))
except TypeError as e:
    print e

keys = []
for unit in "ab", "中", u"中":
    key = unit * 600
    for _ in range(4):
        key += unit
        keys.append(key)
        print hash(key), hash(key), hash(frozenset([key]))
print map(len, set(keys)), map(len, dict.fromkeys(keys))
