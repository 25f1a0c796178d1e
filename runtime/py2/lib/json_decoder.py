"""The half of json that reads."""
# _make_scanner is defined in Go.

_BLANKS = " \t\n\r"
# Every NaN that is read is one object, so that lists of them compare equal.
_CONSTANTS = {name: float(name) for name in ("NaN", "Infinity", "-Infinity")}
# 2.7 has older words for a str than for a unicode object.
_WORDINGS = {
    "Expecting property name enclosed in double quotes": "Expecting property name",
    "Expecting ',' delimiter": "Expecting , delimiter",
    "Expecting ':' delimiter": "Expecting : delimiter",
}


def _place(text, at):
    return "line %d column %d" % (text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at))


def _complain(message, text, at):
    """Raise what 2.7 makes of a fault that the scanner has found."""
    if at == len(text) - 1 and message.startswith("Unterminated"):
        raise ValueError("end is out of bounds")
    if at == len(text) and "':'" not in message:
        message, at = "Expecting object", at - 1
    if isinstance(text, str):
        message = _WORDINGS.get(message, message)
    raise ValueError("%s: %s (char %d)" % (message, _place(text, at), at))


def _after_blanks(text, at):
    while at < len(text) and text[at] in _BLANKS:
        at += 1
    return at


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
        self.parse_constant = parse_constant or _CONSTANTS.__getitem__
        self.scan_once = _make_scanner(self)

    def decode(self, s):
        if not isinstance(s, basestring):
            raise TypeError("expected string or buffer")
        value, end = self.raw_decode(s, idx=_after_blanks(s, 0))
        end = _after_blanks(s, end)
        if end < len(s):
            details = _place(s, end), _place(s, len(s)), end, len(s)
            raise ValueError("Extra data: %s - %s (char %d - %d)" % details)
        return value

    def raw_decode(self, s, idx=0):
        """Return the value at an index, and where it ends."""
        try:
            return self.scan_once(s, idx)
        except StopIteration as stop:
            if stop.args == (len(s),) and s[idx:].rstrip(_BLANKS).endswith(("[", ",")):
                _complain("Expecting value", s, len(s))
            raise ValueError("No JSON object could be decoded")
