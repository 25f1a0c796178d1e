"""Patterns cut and join strings of either type as 2.7 does."""
import random
import re

r = random.Random(1)


class Marked(str):
    def __getslice__(self, start, stop):
        return Marked("<" + str.__getslice__(self, start, stop) + ">")


PATTERNS = [
    "a*", "", "b|", "(a)(x)?", r"\b", r"(\s*)", u"\u4e2d", "\xe4\xb8\xad", "$", "(?m)^", "(?=a)", u"(.)(\u6587)?", "(?=(ab))",
    "(?P<ip>a)(?P<user>b)?(?P<verb>.)(?P<path>.)?(?P<code>c)?",
]
TEMPLATES = ["", "-", u"-", r"\1", ur"\1", r"[\g<0>]", u"\\n", r"\2\1", "\xe6\x96\x87", u"\u6587\\g<0>", r"\g<ip>", r"\9", "\\", r"\g<-1>", r"\q\0"]
FUNCTIONS = [lambda m: None, lambda m: m.group().upper(), lambda m: 3, lambda m: u"\xe9"]


def show(function, *args):
    try:
        result = function(*args)
    except (re.error, IndexError, TypeError, ValueError) as e:
        result = type(e).__name__, str(e)
    print repr(result), type(result).__name__


for _ in range(800):
    pattern, most = re.compile(r.choice(PATTERNS)), r.choice([0, 0, 0, 1, 2, -1, 2L])
    text = u"".join(r.choice(r.choice([u"aab c", u"aab c\n\u4e2d\u6587"])) for _ in range(r.randrange(7)))
    text = r.choice([text, text, text.encode("utf-8"), text.encode("utf-8"), Marked(text.encode("utf-8"))])
    show(pattern.subn, r.choice(TEMPLATES + FUNCTIONS), text, most)
    show(pattern.split, text, most)
    show(pattern.findall, text, r.randrange(-1, 4), r.randrange(9))
    show(lambda: [m.span() for m in pattern.finditer(text)])
    match = pattern.search(text)
    if match:
        show(match.group, 0, r.choice([1, 2, "ip", u"ip", "no", -1, 1L, None, []]))
        show(match.groups, 1)
        show(match.groupdict)
        show(match.expand, r.choice(TEMPLATES))
