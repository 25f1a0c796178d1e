"""The half of json that reads."""
import re

_BLANKS = re.compile(r"[ \t\n\r]*")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)((?:\.\d+)?(?:[eE][-+]?\d+)?)")
_WORD = re.compile("null|true|false|NaN|-?Infinity")
_PLAIN = {True: re.compile(r'[^"\\\x00-\x1f]*'), False: re.compile(r'[^"\\]*')}
_UNITS = re.compile(r"(?i)u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})|u([\da-f]{4})")
_ESCAPES = dict(zip('"\\/bfnrt', u'"\\/\b\f\n\r\t'))
_CONSTANTS = {"null": None, "true": True, "false": False}


def _place(text, at):
    return "line %d column %d" % (text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at))


class _NoValue(Exception):
    """Nothing that can begin a value is there."""


class _Scanner(object):
    def __init__(self, options, text, at):
        self.options, self.text, self.at = options, text, at

    def fail(self, complaint, at):
        raise ValueError("%s: %s (char %d)" % (complaint, _place(self.text, at), at))

    def take(self, pattern):
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def accept(self, symbol):
        self.take(_BLANKS)
        found = self.text.startswith(symbol, self.at)
        self.at += found
        return found

    def value(self):
        for opener, read in ('"', self.string), ("[", self.array), ("{", self.object):
            if self.accept(opener):
                return read()
        found = self.take(_WORD) or self.take(_NUMBER)
        if not found:
            raise _NoValue
        text, options = str(found.group()), self.options
        if found.re is _WORD:
            return _CONSTANTS[text] if text in _CONSTANTS else options.parse_constant(text)
        return (options.parse_float if found.group(1) else options.parse_int)(text)

    def string(self):
        start, parts = self.at - 1, []
        while True:
            plain = self.take(_PLAIN[bool(self.options.strict)]).group()
            if isinstance(plain, str):
                plain = plain.decode(self.options.encoding or "utf-8")
            parts.append(plain)
            ahead, self.at = self.text[self.at : self.at + 2], self.at + 1
            if ahead in ("", "\\"):
                self.fail("Unterminated string starting at", start)
            if ahead[0] == '"':
                return u"".join(parts)
            if ahead[0] != "\\":
                self.fail("Invalid control character at", self.at - 1)
            parts.append(self.escaped(ahead[1]))

    def escaped(self, letter):
        if letter in _ESCAPES:
            self.at += 1
            return _ESCAPES[letter]
        if letter != "u":
            self.fail("Invalid \\escape", self.at - 1)
        found = self.take(_UNITS) or self.fail("Invalid \\uXXXX escape", self.at)
        high, low, single = [int(digits, 16) for digits in found.groups("0")]
        return unichr(0x10000 + (high % 0x400 << 10) + low % 0x400 if high else single)

    def series(self, read, closer):
        items = []
        while not self.accept(closer):
            if items and not self.accept(","):
                self.require_more()
                self.fail("Expecting , delimiter", self.at)
            self.require_more()
            items.append(read())
        return items

    def require_more(self):
        if self.take(_BLANKS).end() == len(self.text):
            self.fail("Expecting object", self.at - 1)

    def array(self):
        return self.series(self.value, "]")

    def member(self):
        if not self.accept('"'):
            self.fail("Expecting property name", self.at)
        name = self.string()
        if not self.accept(":"):
            self.fail("Expecting : delimiter", self.at)
        return name, self.value()

    def object(self):
        pairs, options = self.series(self.member, "}"), self.options
        if options.object_pairs_hook is not None:
            return options.object_pairs_hook(pairs)
        return dict(pairs) if options.object_hook is None else options.object_hook(dict(pairs))


class JSONDecoder(object):
    """The hooks say what to make of objects and numbers."""

    __module__ = "json.decoder"

    def __init__(
        self, encoding=None, object_hook=None, parse_float=None, parse_int=None,
        parse_constant=None, strict=True, object_pairs_hook=None,
    ):
        self.encoding, self.strict = encoding, strict
        self.object_hook, self.object_pairs_hook = object_hook, object_pairs_hook
        self.parse_float, self.parse_int = parse_float or float, parse_int or int
        self.parse_constant = parse_constant or float

    def decode(self, s):
        value, end = self.raw_decode(s, _BLANKS.match(s).end())
        end = _BLANKS.match(s, end).end()
        if end < len(s):
            details = _place(s, end), _place(s, len(s)), end, len(s)
            raise ValueError("Extra data: %s - %s (char %d - %d)" % details)
        return value

    def raw_decode(self, s, idx=0):
        """Return the value at an index, and where it ends."""
        scanner = _Scanner(self, s, idx)
        try:
            return scanner.value(), scanner.at
        except _NoValue:
            raise ValueError("No JSON object could be decoded")
