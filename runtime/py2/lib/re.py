"""Regular expressions."""
# _make_pattern is defined in Go.
import copy_reg as _copy_reg
from _re_syntax import error, translate as _translate, unescape as _unescape
from _re_syntax import DOTALL, IGNORECASE, LOCALE, MULTILINE, UNICODE, VERBOSE

__all__ = """match search sub subn split findall finditer compile purge escape error
I L M S U X IGNORECASE LOCALE MULTILINE DOTALL UNICODE VERBOSE""".split()

I, L, M, S, U, X = IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE
_cache, _templates, _MAXCACHE = {}, {}, 100


def purge():
    _cache.clear()
    _templates.clear()


def compile(pattern, flags=0):
    """Return a pattern object."""
    return _compile(pattern, flags)


def _compile(pattern, flags):
    key = type(pattern), pattern, flags
    known = _cache.get(key)
    if known is not None:
        return known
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


# Patterns and matches, which are in Go, call the rest.


def _parse_template(pattern, template):
    """Return the texts and the numbers of groups that make up a replacement."""
    len(template)  # the error for what is no string
    return _unescape(template, pattern.groupindex)


def _template(pattern, template):
    key = template, pattern  # as in 2.7, a str and a unicode that are equal give what the first did
    if key not in _templates:
        if len(_templates) >= _MAXCACHE:
            _templates.clear()
        _templates[key] = _parse_template(pattern, template)
    return _templates[key]


def _complain(message):
    raise error(message)
