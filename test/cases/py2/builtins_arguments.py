# coding: utf-8
import functools
import math
import operator


class Thing(object):
    def __init__(self):
        self.a = 1


class Classic:
    pass


for source in r"""
bool(x=1), float(x=2), list(sequence="a"), tuple(sequence="a"), list(enumerate(sequence="a", start=1))
bool(1, 2)
list(x=1)
enumerate()
int(1, x=1)
int("1", "a")
int("-12"), int(" 7 "), int(-2.9), int(1e19), long("3"), int("9" * 20)
int(u"中文")
max()
max([1], x=1)
format()
set(x=1)
[].append(x=1)
[].pop("a")
[].insert(1.5, 0)
[].insert(0)
[].index()
math.hypot(1)
math.sqrt(x=1)
"a".center("b")
"a".center(3, "ab")
"a".replace("a")
"a".strip(1, 2)
"a".split(sep=" ")
"a\x1cb\x0bc".split(), "a\x1cb\x0bc\n".splitlines(), "\x1f".isspace(), "\xe9a".upper(), "\xa0a ".strip()
u"a".find(1)
u"a".strip(1)
u"a".startswith(1)
unicode("a", 1)
delattr(Thing(), "b")
setattr(Thing(), "__class__", Classic)
setattr(Thing, "__name__", u"Other")
[repr(f).split(" at ")[0] for f in functools.partial(int), operator.itemgetter(1)]
map(None, "ab", "c"), map(lambda *row: row, "ab", "cd"), None < 0, "" > None, [] == None
"%s|%d|%3d|%s" % ("a", -1, 2, u"b")
str(["中文"]).decode("string_escape"), "中'\n".encode("string-escape")
"中文".encode("base64"), "5Lit\n".decode("base64"), u"中é".encode("raw_unicode_escape")
"中文".decode("gbk")
"中文".decode("gbk", "replace"), "中文".decode("gb2312", "ignore")
"\xe75".decode("utf8")
""".strip().splitlines():
    try:
        print repr(eval("# coding: utf-8\n" + source))
    except Exception, error:
        print type(error).__name__, error

for source in "return", "1 = a", "def f(a):\n global a":
    try:
        compile(source, "f", "exec")
    except SyntaxError, error:
        print error, error.offset
