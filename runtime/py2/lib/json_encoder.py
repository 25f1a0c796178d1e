"""The half of json that writes."""
from operator import itemgetter

_ESCAPES = {ord(c): u"\\" + letter for c, letter in zip('"\\\b\f\n\r\t', '"\\bfnrt')}
_ESCAPES.update((n, u"\\u%04x" % n) for n in range(32) if n not in _ESCAPES)


def _in_ascii(c):
    n = ord(c) - 0x10000
    if n >= 0:
        return "\\u%04x\\u%04x" % (0xD800 + (n >> 10), 0xDC00 + (n & 0x3FF))
    return str(c) if c < u"\x7f" else "\\u%04x" % ord(c)


class JSONEncoder(object):
    """Override default to say what stands for other objects."""

    __module__ = "json.encoder"
    item_separator, key_separator = ", ", ": "

    def __init__(
        self, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True,
        sort_keys=False, indent=None, separators=None, encoding="utf-8", default=None,
    ):
        self.skipkeys, self.ensure_ascii, self.allow_nan = skipkeys, ensure_ascii, allow_nan
        self.check_circular, self.sort_keys = check_circular, sort_keys
        self.indent, self.encoding = indent, encoding
        if separators is not None:
            self.item_separator, self.key_separator = separators
        if default is not None:
            self.default = default

    def default(self, o):
        raise TypeError(repr(o) + " is not JSON serializable")

    def encode(self, o):
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o, _one_shot=False):
        return self.__pieces(o, 0, set())

    def __is_plain(self):
        """Tell whether 2.7 would use its encoder in C, which has ways of its own."""
        return self.indent is None and not self.sort_keys

    def __quote(self, s):
        if isinstance(s, str) and (self.ensure_ascii or self.encoding != "utf-8"):
            s = s.decode(self.encoding)
        if isinstance(s, str):
            return '"%s"' % s.decode("latin-1").translate(_ESCAPES).encode("latin-1")
        s = s.translate(_ESCAPES)
        return '"%s"' % ("".join(map(_in_ascii, s)) if self.ensure_ascii else s)

    def __scalar(self, o):
        """Return the text of a number or a constant, or else None."""
        if o is None or isinstance(o, bool):
            return "null" if o is None else str(o).lower()
        if isinstance(o, (int, long)):
            return str(o)
        if isinstance(o, float):
            text = float.__repr__(o)
            if "n" in text and not self.allow_nan:
                detail = "" if self.__is_plain() else ": " + text
                raise ValueError("Out of range float values are not JSON compliant" + detail)
            return text.replace("nan", "NaN").replace("inf", "Infinity")

    def __members(self, mapping):
        if self.__is_plain():
            items = ((key, mapping[key]) for key in mapping)
        else:
            items = mapping.items() if self.sort_keys else mapping.iteritems()
        for key, value in sorted(items, key=itemgetter(0)) if self.sort_keys else items:
            name = key if isinstance(key, basestring) else self.__scalar(key)
            if isinstance(key, bool) and self.__is_plain():
                name = str(key)
            if name is not None:
                yield self.__quote(name) + self.key_separator, value
            elif self.__is_plain() and not self.skipkeys:
                raise TypeError("keys must be a string")
            elif not self.skipkeys:
                raise TypeError("key %r is not a string" % (key,))

    def __margin(self, depth):
        return "" if self.indent is None else "\n" + " " * (self.indent * depth)

    def __pieces(self, o, depth, around):
        text = self.__quote(o) if isinstance(o, basestring) else self.__scalar(o)
        if text is not None:
            yield text
            return
        if id(o) in around and self.check_circular:
            raise ValueError("Circular reference detected")
        around.add(id(o))
        if isinstance(o, dict):
            pieces = self.__enclose("{}", self.__members(o), depth, around)
        elif isinstance(o, (list, tuple)):
            pieces = self.__enclose("[]", (("", item) for item in o), depth, around)
        else:
            pieces = self.__pieces(self.default(o), depth, around)
        for piece in pieces:
            yield piece
        around.discard(id(o))

    def __enclose(self, brackets, members, depth, around):
        yield brackets[0]
        count = 0
        for count, (label, value) in enumerate(members, 1):
            yield self.item_separator * (count > 1) + self.__margin(depth + 1) + label
            for piece in self.__pieces(value, depth + 1, around):
                yield piece
        yield self.__margin(depth) * (count > 0) + brackets[1]
