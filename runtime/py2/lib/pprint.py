"""Reprs with sorted dicts, broken into lines that fit."""
import sys as _sys
from _refusals import lacking as _lacking, refuse as _refuse

__all__ = ["pprint", "pformat", "saferepr", "PrettyPrinter"]

_BRACKETS = {dict: "{}", list: "[]", tuple: "()", set: "[]", frozenset: "[]"}
_KINDS = tuple(_BRACKETS)


def _plain_kind(value):
    """Return the built-in container whose repr the value has, or None."""
    if type(value) in _BRACKETS:
        return type(value)
    if not issubclass(type(value), _KINDS):
        return None
    for kind in _BRACKETS:
        if issubclass(type(value), kind) and type(value).__repr__ is kind.__repr__:
            return kind


def _enclose(kind, parts, separator, padding=""):
    comma = "," * (kind is tuple and len(parts) == 1)
    return _BRACKETS[kind][0] + padding + separator.join(parts) + comma + _BRACKETS[kind][1]


def _one_line(value, around, depth):
    """Return a repr that stops at a depth, and at the containers whose ids are in around."""
    kind = _plain_kind(value)
    if kind is None or kind is set or kind is frozenset or not value:
        return repr(value)
    if depth and len(around) >= depth:
        return _enclose(kind, ["..."] + [""] * (len(value) > 1), "")
    if id(value) in around:
        return "<Recursion on %s with id=%s>" % (type(value).__name__, id(value))
    inside = around + [id(value)]
    show = lambda part: _one_line(part, inside, depth)
    if kind is dict:
        return _enclose(kind, [show(k) + ": " + show(v) for k, v in sorted(value.items())], ", ")
    return _enclose(kind, map(show, value), ", ")


@_lacking("isreadable isrecursive")
class PrettyPrinter:
    def __init__(self, indent=1, width=80, depth=None, stream=None):
        assert int(indent) >= 0, "indent must be >= 0"
        assert depth is None or depth > 0, "depth must be > 0"
        assert int(width), "width must be != 0"
        self._indent_per_level, self._width, self._depth = int(indent), int(width), depth
        self._stream = _sys.stdout if stream is None else stream
        if hasattr(self, "format"):
            _refuse("PrettyPrinter.format")

    def pprint(self, object):
        self._stream.write(self.pformat(object) + "\n")

    def pformat(self, object):
        return self.__lay_out(object, 0, 0, [])

    def __lay_out(self, value, column, reserve, around):
        line, kind = _one_line(value, around, self._depth), _plain_kind(value)
        if not kind or not value or id(value) in around or 0 < self._depth <= len(around):
            return line
        fits = len(line) < self._width - column - reserve
        name = type(value).__name__ + "(" if kind in (set, frozenset) else ""
        column += len(name) + self._indent_per_level
        show = lambda part, at: self.__lay_out(part, at, reserve + 1, around + [id(value)])
        if kind is dict:
            around_keys = around + [id(value)]
            pairs = [(_one_line(k, around_keys, self._depth), v) for k, v in sorted(value.items())]
            parts = [key + ": " + show(item, column + len(key) + 2) for key, item in pairs]
        else:
            items = sorted(value) if name else [value[0]] + list(value[1:])  # a subclass's __iter__ is not asked
            parts = [show(item, column) for item in items]
        padding = " " * (self._indent_per_level - 1) * (kind is dict or not fits)
        separator = ", " if fits else ",\n" + " " * column
        return name + _enclose(kind, parts, separator, padding) + ")" * bool(name)


def pprint(object, stream=None, indent=1, width=80, depth=None):
    PrettyPrinter(indent, width, depth, stream).pprint(object)


def pformat(object, indent=1, width=80, depth=None):
    return PrettyPrinter(indent, width, depth).pformat(object)


def saferepr(object):
    return _one_line(object, [], None)
