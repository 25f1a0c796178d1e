"""The half of json that writes."""
# _make_encoder and the two that quote strings are defined in Go.
from operator import itemgetter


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
        if isinstance(o, basestring):
            return _quoter(self, "utf-8" if self.encoding is None else self.encoding)(o)
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o, _one_shot=False):
        if _one_shot and self.indent is None and not self.sort_keys:
            # Here 2.7 too uses native code, which has ways of its own with keys and errors.
            return _make_encoder(
                {} if self.check_circular else None, self.default, _quoter(self, self.encoding),
                None, self.key_separator, self.item_separator, False, self.skipkeys, self.allow_nan,
            )(o, 0)
        return _Writer(self).pieces(o, 0)


def _quoter(options, encoding):
    quote = encode_basestring_ascii if options.ensure_ascii else encode_basestring
    if encoding == "utf-8":
        return quote
    return lambda s: quote(s.decode(encoding) if isinstance(s, str) else s)


class _Writer(object):
    """One encoding, a piece at a time."""

    def __init__(self, options):
        self.options, self.quote, self.around = options, _quoter(options, options.encoding), {}

    def scalar(self, o):
        """Return the text of a string, a number or a constant, or else None."""
        if isinstance(o, basestring):
            return self.quote(o)
        if o is None or o is True or o is False:
            return "null" if o is None else "true" if o else "false"
        if isinstance(o, (int, long)):
            return str(o)
        if isinstance(o, float):
            text = float.__repr__(o)
            if "n" not in text:
                return text
            if not self.options.allow_nan:
                raise ValueError("Out of range float values are not JSON compliant: " + repr(o))
            return text.replace("nan", "NaN").replace("inf", "Infinity")

    def margin(self, depth):
        indent = self.options.indent
        return "" if indent is None else "\n" + " " * (indent * depth)

    def pieces(self, o, depth):
        is_scalar = o is None or isinstance(o, (basestring, int, long, float))
        return (self.scalar(only) for only in [o]) if is_scalar else self.compound(o, depth)

    def compound(self, o, depth):
        if isinstance(o, (list, tuple)):
            return self.array(o, depth)
        return self.object(o, depth) if isinstance(o, dict) else self.other(o, depth)

    def enter(self, o):
        if self.options.check_circular and id(o) in self.around:
            raise ValueError("Circular reference detected")
        self.around[id(o)] = o

    def leave(self, o, depth, bracket):
        self.around.pop(id(o), None)
        return filter(None, [self.margin(depth), bracket])

    def array(self, items, depth):
        if not items:
            yield "[]"
            return
        self.enter(items)
        margin = self.margin(depth + 1)
        before, between = "[" + margin, self.options.item_separator + margin
        for item in items:
            text = self.scalar(item)
            if text is not None:
                yield before + text
            else:
                yield before
                for piece in self.compound(item, depth + 1):
                    yield piece
            before = between
        for piece in self.leave(items, depth, "]"):
            yield piece

    def object(self, mapping, depth):
        if not mapping:
            yield "{}"
            return
        self.enter(mapping)
        options, margin = self.options, self.margin(depth + 1)
        yield "{"
        if margin:
            yield margin
        before, between = None, options.item_separator + margin
        if options.sort_keys:
            items = sorted(mapping.items(), key=itemgetter(0))
        else:
            items = mapping.iteritems()
        for key, item in items:
            name = key if isinstance(key, basestring) else self.scalar(key)
            if name is None and options.skipkeys:
                continue
            if name is None:
                raise TypeError("key %r is not a string" % (key,))
            if before is not None:
                yield before
            yield self.quote(name)
            yield options.key_separator
            before, text = between, self.scalar(item)
            if text is not None:
                yield text
            else:
                for piece in self.compound(item, depth + 1):
                    yield piece
        for piece in self.leave(mapping, depth, "}"):
            yield piece

    def other(self, o, depth):
        self.enter(o)
        for piece in self.pieces(self.options.default(o), depth):
            yield piece
        self.around.pop(id(o), None)
