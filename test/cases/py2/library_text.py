# coding: utf-8
# string, re, StringIO and pprint.
import collections
import pprint
import re
import string
from StringIO import StringIO


class Percent(string.Template):
    delimiter = "%"


def drive(f):
    print >> f, "one", 2,
    f.writelines(["\n", u"three\n"])
    told = f.tell(), f.getvalue()
    f.seek(1), f.write("N"), f.seek(20), f.write("!"), f.seek(0)
    return told, f.read(2), f.readline(), list(f), f.truncate(3), f.getvalue(), f.close(), f.closed


loop = [1]
loop.append(loop)
table = {"name": "x" * 30, "rows": [range(12), (set("abc"),), {2: "y" * 50, 1: "z" * 40}], 3: ()}
for line in r"""
string.letters, string.punctuation, string.printable, string.whitespace, string.hexdigits
string.upper("a"), string.join("ab"), string.split("a b"), string.atoi("12"), string.zfill(5, 3)
string.capwords(" a  bC"), "abc".translate(string.maketrans("ab", "xy"), "c"), string.find("ab", "b")
string.maketrans("a", "")
string.Template("$a ${b}c $$").substitute({"a": 1, "b": 0}, b=(2,)), type(string.Template)
string.Template("$a $b $").safe_substitute(a=u"中"), Percent("%a $a").substitute(a=1)
string.Template("$a").substitute()
string.Template("a\nb $ c").substitute()
re.match(r"(?P<n>\w+)@(x)?", "me@").groups("-"), re.search(u"[一-龥]+", u"a中文b").group()
re.match("(?P<first>.)(?P<last>.)", u"ab").groupdict(), re.match("(a)(b)", "ab").expand(r"\2\g<1>\n")
re.findall(r"\w+", "中 a"), re.findall(r"(?u)\w+", u"中 a"), re.findall("(a)|(b)", "ab"), re.findall("|a", "a")
re.sub("(?<!^)(?=[A-Z])", "_", "CamelCase"), re.sub("x*", "-", "axb"), re.subn(r"\d", lambda m: m.group() * 2, "1 2", 1)
re.split(r"\s*", "a b"), re.split("(,)", u"a,b,c", 1), re.split("", "ab"), re.escape("a_b.中")
[m.span() for m in re.finditer("a|", "ba")], re.compile("A", re.I).match("ba", 1).pos, re.compile("(?x) a # b").flags
type(re.compile("")), type(re.match("", "")), re.compile("(?P<a>)").groupindex, re.error
re.sub("(a)|b", r"\1", "b")
re.match("a", 1)
re.match("a", "a")[0]
re.match("a", "a").group(1)
re.compile("(a")
re.compile("*")
re.compile("a*+")
re.compile("[b-a]")
re.compile("(?<=a*)")
drive(StringIO()), StringIO("a\nb").readlines(), str(StringIO)
pprint.pprint(table), pprint.pprint(table, indent=3, width=40), pprint.pprint(table, depth=2)
pprint.pformat(collections.OrderedDict(a=1)), pprint.pformat(loop).split("id=")[0], pprint.pformat(set())
""".strip().splitlines():
    try:
        print eval("# coding: utf-8\n" + line)
    except Exception as e:
        print type(e).__name__, e
