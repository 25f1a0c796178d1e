"""Regular expressions."""
# _make_pattern is defined in Go.
import copy_reg as _copy_reg
from _re_syntax import error, translate as _translate, unescape as _unescape
from _re_syntax import DOTALL, IGNORECASE, LOCALE, MULTILINE, UNICODE, VERBOSE

__all__ = """match search sub subn split findall finditer compile purge escape error
I L M S U X IGNORECASE LOCALE MULTILINE DOTALL UNICODE VERBOSE""".split()

I, L, M, S, U, X = IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE
_cache, _MAXCACHE = {}, 100
purge = _cache.clear


def compile(pattern, flags=0):
    """Return a pattern object."""
    return _compile(pattern, flags)


def _compile(pattern, flags):
    key = type(pattern), pattern, flags
    if key in _cache:
        return _cache[key]
    if not isinstance(pattern, basestring):
        if not isinstance(pattern, _pattern_type):
            raise TypeError("first argument must be string or compiled pattern")
        if flags:
            raise ValueError("Cannot process flags argument with a compiled pattern")
        return pattern
    if len(_cache) >= _MAXCACHE:
        purge()
    made = _cache[key] = _make_pattern(pattern, *_translate(pattern, flags))
    return made


_pattern_type = type(compile(""))
_copy_reg.pickle(_pattern_type, lambda p: (_compile, (p.pattern, p.flags)))


def match(pattern, string, flags=0):
    return _compile(pattern, flags).match(string)


def search(pattern, string, flags=0):
    return _compile(pattern, flags).search(string)


def sub(pattern, repl, string, count=0, flags=0):
    return _compile(pattern, flags).sub(repl, string, count)


def subn(pattern, repl, string, count=0, flags=0):
    return _compile(pattern, flags).subn(repl, string, count)


def split(pattern, string, maxsplit=0, flags=0):
    return _compile(pattern, flags).split(string, maxsplit)


def findall(pattern, string, flags=0):
    return _compile(pattern, flags).findall(string)


def finditer(pattern, string, flags=0):
    return _compile(pattern, flags).finditer(string)


def escape(pattern):
    """Put a backslash before all but ASCII letters and digits."""
    quote = lambda c: c if c < "\x7f" and c.isalnum() else "\\000" if c == "\0" else "\\" + c
    return pattern[:0].join(map(quote, pattern))


# The rest are methods of patterns and matches, which Go passes on. They differ from Python 3's
# in what they make of an empty match, and give unicode for unicode.


def _matches(pattern, string, pos=0, endpos=2**62):
    return _onward(pattern.search(string, pos, endpos))


def _onward(found):
    while found:
        yield found
        pos = max(found.end(), found.start() + 1)
        found = pos <= found.endpos and found.re.search(found.string, pos, found.endpos)


def _finditer(pattern, string, *bounds, **named):
    found = _matches(pattern, string, *bounds, **named)
    return iter(lambda: next(found, None), None)


def _findall(pattern, string, *bounds, **named):
    found = _matches(pattern, string, *bounds, **named)
    rows = [m.groups(string[:0]) or (m.group(),) for m in found]
    return rows if pattern.groups > 1 else [text for text, in rows]


def _split(pattern, string, maxsplit=0):
    parts, rest, cuts = [], 0, 0
    for found in _matches(pattern, string):
        if maxsplit and cuts >= maxsplit:
            break
        if found.end() > found.start():
            parts += (string[rest : found.start()],) + found.groups()
            rest, cuts = found.end(), cuts + 1
    return parts + [string[rest:]]


def _subn(pattern, repl, string, count=0):
    replace = repl if callable(repl) else _filler(pattern, repl)
    parts, rest, done = [], 0, 0
    for found in _matches(pattern, string):
        if count and done >= count:
            break
        if not done or found.end() > rest:
            parts += string[rest : found.start()], replace(found)
            rest, done = found.end(), done + 1
    parts.append(string[rest:])
    return string[:0].join([part for part in parts if part is not None]), done


def _sub(pattern, repl, string, count=0):
    return _subn(pattern, repl, string, count)[0]


def _filler(pattern, template):
    """Return a function that fills in a template from a match."""
    len(template)  # the error for what is no string
    if "\\" not in template:
        return lambda found: template
    parts = _unescape(template, pattern.groupindex)

    def text_of(part, found):
        if isinstance(part, basestring):
            return part
        if part > pattern.groups:
            raise error("invalid group reference")
        if found.start(part) < 0:
            raise error("unmatched group")
        return found.group(part)

    return lambda found: found.string[:0].join([text_of(part, found) for part in parts])


def _expand(found, template):
    return _filler(found.re, template)(found)


def _text(found, group, default=None):
    start, end = found.span(group)
    return default if start < 0 else found.string[start:end]


def _group(found, *groups):
    texts = tuple([_text(found, group) for group in groups or [0]])
    return texts if len(texts) > 1 else texts[0]


def _groups(found, default=None):
    return tuple([_text(found, number + 1, default) for number in xrange(found.re.groups)])


def _groupdict(found, default=None):
    return {name: _text(found, name, default) for name in found.re.groupindex}
