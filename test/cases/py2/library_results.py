"""Results that show their type, their order or their identity."""
import json
import pickle
import pprint
import re
import string
import StringIO
import sys
import traceback

entry = re.compile(r"(?P<ip>\S+) (?P<user>\w+) (?P<verb>\w+) (?P<path>\S+) (?P<code>\d+)")
print entry.match("10.0.0.1 bob GET / 200").groupdict(), entry.groupindex
print repr(re.sub("a", u"\\n", "bab")), repr(re.sub("(a)", u"\\1", "bab")), re.split("x*", "axb"), re.sub("x*", "-", "axb")

out = StringIO.StringIO()
json.dump({True: 1}, out)
print json.dumps({True: 1}), out.getvalue(), list(json.JSONEncoder().iterencode({"a": [1, 2]}))
for document in '{"a" 1}', u'{"a" 1}', "[1 2]", u"[1 2]", "[1,", '"':
    try:
        json.loads(document)
    except ValueError as e:
        print e

line = u"a\n"
print repr(pickle.dumps([line, line])), repr(pickle.dumps([u"b"] * 2))

word = u"word"
print word[:] is word, word.strip() is word, word.lower() is word, word.replace(u"x", u"y") is word
print "abc".startswith(("a", u"\xe9")), u"abc".endswith((u"c", "\xff"))


class Text(str):
    pass


print map(type, Text("ab").partition("x")), map(type, "ab".rpartition(Text("b")))

frozen = frozenset(range(0, 48, 8))
print frozen.copy() is frozen, frozenset() is frozenset([]), frozen.copy(), frozen.union()

try:
    exec "\n\n\n1 / 0"
except ZeroDivisionError:
    print traceback.extract_tb(sys.exc_info()[2])[-1]  # with no line of the module called string


class Missing(dict):
    def __missing__(self, key):
        return repr(key)


class Indexed(list):
    def __getitem__(self, key):
        return repr(key)


class Masked(list):
    def __iter__(self):
        return iter([9])


print "{0[3]} {1[3]}".format(Missing(), Indexed())
print pprint.pformat(Masked([1, 2])), pprint.saferepr(Masked([1, 2]))
