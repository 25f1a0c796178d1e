# coding: utf-8
"""Which objects the library shares, the types it hands to hooks, and the order it restores."""
import json
import pickle
import re
from StringIO import StringIO


def show(function, *args, **options):
    try:
        print repr(function(*args, **options))
    except (IndexError, TypeError, ValueError, re.error) as e:
        print type(e).__name__, e


class Bytes(str): pass
class Text(unicode): pass
class Classic: pass
class New(object): pass


class Stateless(object):
    __slots__ = ()
    def __getstate__(self): return {}


for kind in str, Bytes, unicode, Text:
    show(json.loads, kind("[1.5, 2, NaN]"), parse_float=repr, parse_int=repr, parse_constant=repr)
print json.loads("[NaN]") == json.loads("[NaN]"), json.loads("[Infinity, -Infinity]")
show(json.dumps, "中", encoding=None)

for cls in Classic, New:
    for count in 6, 22:
        made = cls()
        for i in range(count):
            setattr(made, "a%d" % (i * 7), i)
        print vars(pickle.loads(pickle.dumps(made, 2))).values()
made = Classic()
made.name = 1
show(pickle.dumps, [pickle.loads(pickle.dumps(made)) for _ in range(2)])
print type(pickle.loads(pickle.dumps(Stateless(), 2)))
show(pickle.load, StringIO(u"S'a'\n."))
for damaged in "(Nd.", "}(Nu.", "\x82\x01.", "\x83\x01\x01.", "\x84\x01\x01\x01\x00.":
    show(pickle.loads, damaged)

word = "ab" * 2
for shared in (
    list(u"aéa中é中"), [u"", u"a"[1:], "".decode("utf-8"), json.loads('""')], re.findall(".", u"aba"),
    [word, "".join([word]), re.sub("x", "y", word)],
):
    show(pickle.dumps, shared)

for name in "+1", " 1", "-0", "-1", "1a", "no", "first":
    show(re.sub, "(?P<first>a)", r"[\g<%s>]" % name, "a")
pattern = re.compile("(?P<last>a)")
pattern.groupindex["bad"] = -1
show(pattern.sub, r"\g<bad>", "a")
for templates in ("\\n", u"\\n"), (u"\\n", "\\n"):
    re.purge()
    print [re.sub("a", template, "a") for template in templates]
    print [re.match("a", "a").expand(template) for template in templates]
