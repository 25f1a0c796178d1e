"""Reads 2.7's regular expressions into the code that package regex runs."""
from _refusals import refuse as _refuse

IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE = 2, 4, 8, 16, 32, 64
_FLAGS = dict(i=IGNORECASE, L=LOCALE, m=MULTILINE, s=DOTALL, u=UNICODE, x=VERBOSE, t=1)

_FAILURE, _SUCCESS, _ANY, _ANY_ALL, _ASSERT, _ASSERT_NOT, _AT, _BRANCH, _CATEGORY = range(9)
_GROUP_REF, _IF_GROUP, _IN, _JUMP, _LITERAL, _MARK = 11, 12, 13, 15, 16, 17
_MAX_UNTIL, _MIN_UNTIL, _NEGATE, _RANGE, _REPEAT, _REPEAT_ONE = 18, 19, 21, 22, 23, 24
_MIN_REPEAT_ONE, _FOLDED_ASCII, _FOLDED_UNICODE, _UNBOUNDED = 26, 30, 38, 2**32 - 1

_CONTROLS = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\"))
_CATEGORIES, _DIGITS, _OCTAL = "dDsSwW", "0123456789", "01234567"


class error(Exception):
    __module__ = "sre_constants"


class _Reader(object):
    def __init__(self, text):
        self.text, self.at = text, 0
        self.character = unichr if isinstance(text, unicode) else chr

    def peek(self):
        return self.text[self.at : self.at + 1]

    def accept(self, literal):
        found = self.text.startswith(literal, self.at)
        self.at += found * len(literal)
        return found

    def take(self, complaint):
        if self.at == len(self.text):
            raise error(complaint)
        self.at += 1
        return self.text[self.at - 1]

    def run(self, alphabet, most=_UNBOUNDED):
        start = self.at
        while self.at - start < most and self.peek() and self.peek() in alphabet:
            self.at += 1
        return self.text[start : self.at]

    def name(self, closer, complaint):
        name = "".join(iter(lambda: self.take(complaint), closer))
        if not name:
            raise error("missing group name")
        return name

    def numbered(self, first):
        """Read on from a backslash and a digit: a character in octal, or a group's number."""
        ahead = first + self.text[self.at : self.at + 2]
        if first == "0" or len(ahead) == 3 and not ahead.strip(_OCTAL):
            return self.character(int(first + self.run(_OCTAL, 2), 8) & 0xFF)
        return int(first + self.run(_DIGITS, 1))


def _is_name(name):
    return name.replace("_", "a").isalnum() and not name[0].isdigit() and max(name) < "\x7f"


def _group_number(name, numbers):
    if _is_name(name):
        if name not in numbers:
            raise IndexError("unknown group name: %r" % name)
        return numbers[name]
    try:
        number = int(name)
    except ValueError:
        raise error("bad character in group name")
    if number < 0:
        raise error("negative group number")
    return number


def unescape(template, numbers):
    """Return the texts and the numbers of groups that make up a replacement."""
    reader, parts, empty = _Reader(template), [], u"" if isinstance(template, unicode) else ""
    while reader.peek():
        escaped, c = reader.accept("\\"), reader.take("bogus escape (end of line)")
        if escaped and c == "g":
            name = reader.name(">", "unterminated group name") if reader.accept("<") else None
            if not name:
                raise error("missing group name")
            c = _group_number(name, numbers)
        elif escaped:
            c = reader.numbered(c) if c in _DIGITS else _CONTROLS.get(c, "\\" + c)
        if isinstance(c, basestring):
            c = (parts.pop() if parts and isinstance(parts[-1], basestring) else empty) + c
        parts.append(c)
    return tuple(parts)


def _sized(body, *operands):
    return [len(operands) + len(body) + 1] + list(operands) + body


class _Parser(_Reader):
    """Each rule returns code, and its width as a look-behind counts it, or None if that varies."""

    def __init__(self, text, flags):
        _Reader.__init__(self, text)
        self.flags, self.numbers, self.names, self.open = flags, {}, [None], []

    def alternatives(self):
        choices = [self.sequence()]
        while self.accept("|"):
            choices.append(self.sequence())
        if len(choices) == 1:
            return choices[0]
        tail = [_FAILURE]
        for code, _ in reversed(choices):
            tail = _sized(code + [_JUMP, len(tail) + 1]) + tail
        widths = {width for _, width in choices}
        return [_BRANCH] + tail, widths.pop() if len(widths) == 1 else None

    def sequence(self):
        items, repeated = [], False
        while self.peek() not in ("", "|", ")"):
            if self.flags & VERBOSE and (self.run(" \t\n\r\v\f") or self.comment()):
                continue
            bounds = self.bounds()
            if bounds and (not items or items[-1][0][:-1] == [_AT]):
                raise error("nothing to repeat")
            if bounds and repeated:
                raise error("multiple repeat")
            item = self.repeat(items.pop(), *bounds) if bounds else self.item()
            if item:
                items.append(item)
                repeated = bool(bounds)
        widths = [width for _, width in items]
        return [word for code, _ in items for word in code], None if None in widths else sum(widths)

    def comment(self):
        if self.accept("#"):
            self.at = self.text.find("\n", self.at) + 1 or len(self.text)
            return True

    def bounds(self):
        for symbol, bounds in ("?", (0, 1)), ("*", (0, _UNBOUNDED)), ("+", (1, _UNBOUNDED)):
            if self.accept(symbol):
                return bounds
        start = self.at
        if self.accept("{") and self.peek() != "}":
            least = self.run(_DIGITS)
            most = self.run(_DIGITS) if self.accept(",") else least
            if self.accept("}"):
                if int(least or 0) > int(most or _UNBOUNDED):
                    raise error("bad repeat interval")
                return int(least or 0), int(most or _UNBOUNDED)
        self.at = start

    def repeat(self, (code, width), least, most):
        lazy = self.accept("?")
        total = width * least if least == most and width is not None else None
        is_set = code[:1] in ([_IN], [self.folded(_IN)]) and len(code) == code[1] + 1
        if is_set or code in ([_ANY], [_ANY_ALL]):
            opcode = _MIN_REPEAT_ONE if lazy else _REPEAT_ONE
            return [opcode] + _sized(code + [_SUCCESS], least, most), total
        return [_REPEAT] + _sized(code, least, most) + [_MIN_UNTIL if lazy else _MAX_UNTIL], total

    def item(self):
        c = self.take("")
        if c == "(":
            return self.group()
        if c == "[":
            return self.character_set()
        if c == "\\":
            return self.escape()
        if c == ".":
            return [_ANY_ALL if self.flags & DOTALL else _ANY], 1
        if c in ("^", "$"):
            return [_AT, (0 if c == "^" else 5) + bool(self.flags & MULTILINE)], 0
        return self.one_of(self.span(c, c))

    def folded(self, opcode):
        if not self.flags & IGNORECASE:
            return opcode
        return (_FOLDED_UNICODE if self.flags & UNICODE else _FOLDED_ASCII) + (opcode == _IN)

    def one_of(self, members):
        return [self.folded(_IN)] + _sized(members + [_FAILURE]), 1

    def span(self, low, high):
        """Return the members for a range. Where case is ignored, it is the lower that is sought."""
        low, high = ord(low), ord(high)
        members = [_RANGE, low, high]
        if self.flags & IGNORECASE:
            for n in xrange(low, 1 + (high if self.flags & UNICODE else min(high, 127))):
                lower = ord(unichr(n).lower())
                members += [_LITERAL, lower] * (not low <= lower <= high)
        return members

    def category(self, letter):
        return [_CATEGORY, _CATEGORIES.index(letter) + (10 if self.flags & UNICODE else 0)]

    def escaped_character(self, c):
        if c != "x":
            return _CONTROLS[c] if c in _CONTROLS else c
        digits = self.run(_DIGITS + "abcdefABCDEF", 2)
        if len(digits) < 2:
            raise error("bogus escape: %r" % ("\\x" + digits))
        return self.character(int(digits, 16))

    def escape(self):
        c, wide = self.take("bogus escape (end of line)"), 7 * bool(self.flags & UNICODE)
        places = {"A": 2, "Z": 7, "b": 3 + wide, "B": 4 + wide}
        if c in places:
            return [_AT, places[c]], 0
        if c in _CATEGORIES:
            return self.one_of(self.category(c))
        start = self.at - 2
        c = self.numbered(c) if c in _DIGITS else self.escaped_character(c)
        if isinstance(c, basestring):
            return self.one_of(self.span(c, c))
        if c >= len(self.names):
            raise error("bogus escape: %r" % self.text[start : self.at])
        if c in self.open:
            raise error("cannot refer to open group")
        return self.reference(c)

    def reference(self, number):
        return [self.folded(_GROUP_REF), number - 1], 0

    def member(self):
        """Read a character, or the code for a category."""
        c = self.take("unexpected end of regular expression")
        if c != "\\":
            return c
        c = self.take("bogus escape (end of line)")
        if c in _OCTAL:
            return self.character(int(c + self.run(_OCTAL, 2), 8) & 0xFF)
        if c in _DIGITS:
            raise error("bogus escape: %r" % ("\\" + c))
        return self.category(c) if c in _CATEGORIES else self.escaped_character(c)

    def character_set(self):
        negation, members = [_NEGATE] * self.accept("^"), []
        while not members or not self.accept("]"):
            low = high = self.member()
            if not self.text.startswith("-]", self.at) and self.accept("-"):
                high = self.member()
                if isinstance(low, list) or isinstance(high, list) or ord(low) > ord(high):
                    raise error("bad character range")
            members += low if isinstance(low, list) else self.span(low, high)
        return self.one_of(negation + members)

    def closed(self, result):
        if not self.accept(")"):
            raise error("unbalanced parenthesis")
        return result

    def group(self):
        if not self.accept("?"):
            return self.capture(None)
        if self.accept("P<"):
            return self.capture(self.name(">", "unterminated name"))
        if self.accept("P="):
            return self.reference(self.number_of(self.name(")", "unterminated name")))
        for opener in "=", "!", "<=", "<!":
            if self.accept(opener):
                return self.assertion(opener)
        if self.accept(":"):
            return self.closed(self.alternatives())
        if self.accept("("):
            return self.conditional(self.name(")", "unterminated name"))
        if self.accept("#"):
            self.at = max(self.text.find(")", self.at), self.at)
            return self.closed(None)
        if self.accept("<"):
            raise error("syntax error")
        if self.accept("P"):
            raise error("unknown specifier: ?P" + self.take("unexpected end of pattern"))
        letters = self.run("".join(_FLAGS))
        if not letters:
            raise error("unexpected end of pattern")
        self.flags |= sum(_FLAGS[letter] for letter in set(letters))
        if not self.accept(")"):
            self.take("unexpected end of pattern")
            raise error("unknown extension")

    def capture(self, name):
        number = len(self.names)
        if name and not _is_name(name):
            raise error("bad character in group name %r" % name)
        if name and self.numbers.setdefault(name, number) != number:
            details = name, number, self.numbers[name]
            raise error("redefinition of group name %r as group %d; was group %d" % details)
        self.names.append(name)
        self.open.append(number)
        code, width = self.closed(self.alternatives())
        self.open.pop()
        return [_MARK, 2 * number - 2] + code + [_MARK, 2 * number - 1], width

    def number_of(self, name):
        if not _is_name(name):
            raise error("bad character in group name")
        if name not in self.numbers:
            raise error("unknown group name: %r" % name)
        return self.numbers[name]

    def assertion(self, opener):
        code, width = self.closed(self.alternatives())
        behind = width if "<" in opener else 0
        if behind is None:
            raise error("look-behind requires fixed-width pattern")
        return [_ASSERT if "=" in opener else _ASSERT_NOT] + _sized(code + [_SUCCESS], behind), 0

    def conditional(self, name):
        number = int(name) if name.isdigit() else self.number_of(name)
        yes, no = self.sequence()[0], self.sequence()[0] if self.accept("|") else []
        if self.peek() == "|":
            raise error("conditional backref with more than two branches")
        if not 0 < number < len(self.names):
            _refuse("a condition on a group that does not come before it")
        code = [_IF_GROUP, number - 1, len(yes) + 4] + yes + [_JUMP] + _sized(no)
        return self.closed((code, 0))


def translate(pattern, flags):
    """Return a pattern's flags, code, count of groups, and their numbers and names."""
    parser = _Parser(pattern, flags)
    code, _ = parser.alternatives()
    if parser.peek():
        raise error("unbalanced parenthesis")
    if parser.flags != flags:  # those written in the pattern hold from its start
        return translate(pattern, parser.flags)
    return flags, code + [_SUCCESS], len(parser.names) - 1, parser.numbers, tuple(parser.names)
