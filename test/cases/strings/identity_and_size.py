"""Which operations on strings return an existing object, and what results weigh."""

import sys


class Name(str):
    def __str__(self):
        return self


s, chinese, data, capital, name = "hello world", "中文字", b"hello", "A", Name("name")
for source in """
s[:] is s; s + "" is s; s * 1 is s; s.strip() is s; s.lower() is s; "".join([s]) is s; str(s) is s
"%s" % s is s; s % () is s; "{}".format(s) is s; s.format() is s; s.replace("z", "") is s
s[0] is s[0]; chinese[0] is chinese[0]; chr(233) is chr(233); "a".upper() is capital
s.split("z")[0] is s; s.center(1) is s; bytes(data) is data; data[:] is data
type("%s" % name); type("{}".format(name)); type(name[:]); type(name.partition("z")[0])
sys.getsizeof(""); sys.getsizeof(chinese); sys.getsizeof("😀"); sys.getsizeof(name); sys.getsizeof(data)
sys.getsizeof(s.split()); sys.getsizeof(s.split(" ", 1)); sys.getsizeof(("a " * 40).split())
sys.getsizeof(s.splitlines()); sys.getsizeof(list(s)); sys.getsizeof(bytearray(10))
""".strip().replace("\n", "; ").split("; "):
    print(source, "->", eval(source))
for whole, separator in ("", ","), ("a", "ab"), ("abc", "é"), ("éabc", "€"), ("€abc", "😀"), ("€abc", "é"):
    print(sys.getsizeof(whole.split(separator)), sys.getsizeof(whole.rsplit(separator, 3)))


class Word(str):
    pass


data = b"a b"
print(type(Word("a").split("long")[0]), type(Word("a").rsplit("元")[0]), type(Word("ab").split("c")[0]))
print(data.expandtabs() is data, data.replace(b"", b"") is data)
print([sys.getsizeof("a b".split(None, cuts)) for cuts in (-1, 1, sys.maxsize)])
print([bytes(source) is bytes(source) for source in (0, 1, [1], (1,), range(1), bytearray(1), memoryview(b"a"))])
