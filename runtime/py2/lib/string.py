"""Alphabets, templates, and the methods of strings as functions."""
lowercase = ascii_lowercase = "".join(map(chr, range(ord("a"), ord("z") + 1)))
uppercase = ascii_uppercase = lowercase.upper()
letters = ascii_letters = lowercase + uppercase
digits, octdigits, hexdigits = "0123456789", "01234567", "0123456789abcdefABCDEF"
punctuation = "".join(c for c in map(chr, range(33, 127)) if not c.isalnum())
whitespace = "\t\n\v\f\r "
printable = digits + letters + punctuation + " \t\n\r\v\f"


def _function(name):
    def function(s, *args):
        return getattr(s, name)(*args)

    function.__name__, function.__doc__ = name, "Call the string's method %s." % name
    return function


capitalize, lower, upper, swapcase = map(_function, "capitalize lower upper swapcase".split())
count, find, rfind, index, rindex = map(_function, "count find rfind index rindex".split())
center, ljust, rjust, expandtabs = map(_function, "center ljust rjust expandtabs".split())


def strip(s, chars=None):
    return s.strip(chars)


def lstrip(s, chars=None):
    return s.lstrip(chars)


def rstrip(s, chars=None):
    return s.rstrip(chars)


def split(s, sep=None, maxsplit=-1):
    return s.split(sep, maxsplit)


def rsplit(s, sep=None, maxsplit=-1):
    return s.rsplit(sep, maxsplit)


def join(words, sep=" "):
    return sep.join(words)


def replace(s, old, new, maxreplace=-1):
    return s.replace(old, new, maxreplace)


def zfill(x, width):
    return (x if isinstance(x, basestring) else repr(x)).zfill(width)


def translate(s, table, deletions=""):
    if deletions or table is None:
        return s.translate(table, deletions)
    return s.translate(table + s[:0])  # the table of a unicode object is one too


def atoi(s, base=10):
    return int(s, base)


def atol(s, base=10):
    return long(s, base)


def atof(s):
    return float(s)


splitfields, joinfields = split, join


def capwords(s, sep=None):
    """Capitalize each word."""
    return join([word.capitalize() for word in s.split(sep)], sep or " ")


def maketrans(frm, to):
    """Return the table with which translate turns each byte of frm into that of to."""
    if len(frm) != len(to):
        raise ValueError("maketrans arguments must have same length")
    changes = dict(zip(str(frm), str(to)))
    return "".join(changes.get(c, c) for c in map(chr, range(256)))


class _TemplateMetaclass(type):
    def __init__(cls, name, bases, namespace):
        import re

        source = namespace.get("pattern") or (
            r"{0}(?:(?P<escaped>{0})|(?P<named>{1})|\{{(?P<braced>{1})\}}|(?P<invalid>))"
        ).format(re.escape(cls.delimiter), cls.idpattern)
        cls.pattern = re.compile(source, re.IGNORECASE | re.VERBOSE)


def _fill(args, keywords, is_safe):
    if len(args) > 2:
        raise TypeError("Too many positional arguments")
    template, mapping = (args + (keywords,))[:2]

    def text_for(match):
        name = match.group("named") or match.group("braced")
        if name is not None:
            try:
                return "%s" % ((keywords if name in keywords else mapping)[name],)
            except KeyError:
                if not is_safe:
                    raise
        elif match.group("escaped") is not None:
            return template.delimiter
        elif not is_safe:
            lines = template.template[: match.start("invalid")].splitlines(True) or [" "]
            place = len(lines), len(lines[-1])
            raise ValueError("Invalid placeholder in string: line %d, col %d" % place)
        return match.group()

    return template.pattern.sub(text_for, template.template)


class Template:
    """A text with $name or ${name} where values are to go."""

    __metaclass__ = _TemplateMetaclass
    delimiter, idpattern = "$", "[_a-z][_a-z0-9]*"

    def __init__(self, template):
        self.template = template

    def substitute(*args, **kws):
        return _fill(args, kws, False)

    def safe_substitute(*args, **kws):
        return _fill(args, kws, True)
