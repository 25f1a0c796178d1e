# coding: utf-8
# A str is bytes.
s = "中文 ab"
print s, len(s), s.upper(), s.split(), s.center(12, "*"), s[:3]
for line in r"""
s
s.isalpha()
"\xe9".upper()
"a\x1cb".split()
"a,b".partition(",")
"ab".find("b")
"ab".index("c")
"ab".find(1)
"ab".startswith(("x", "a"))
"ab".startswith(1)
"abc".translate(None, "b")
"-".join([1])
1 in "a"
ord("\xff")
chr(200)
chr(256)
b"a" is "a"
"it's"
"\101\q"
hasattr("", "__iter__")
str.__mro__
"ab".encode("hex")
list("\xe4\xb8")
"a b".title().swapcase().zfill(5)
"a".casefold
basestring()
"a".strip(1)
"a".split(sep=",")
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
