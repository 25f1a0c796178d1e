"""The half of pickle that reads: a stack machine with an opcode in each byte."""
# _readers and _unpack_float are defined in Go.
import sys
import types
from _pickling import PickleError


class UnpicklingError(PickleError):
    __module__ = "pickle"


def _signed(data):
    number = long(data[::-1].encode("hex") or "0", 16)
    return number - (1 << 8 * len(data)) if data[-1:] >= "\x80" else number


def _instantiate(cls, args):
    if args or type(cls) is not types.ClassType or hasattr(cls, "__getinitargs__"):
        return cls(*args)
    return types.InstanceType(cls)


def _set_items(mapping, items):
    for at in xrange(0, len(items), 2):
        mapping[items[at]] = items[at + 1]
    return mapping


class Unpickler:
    __module__ = "pickle"

    def __init__(self, file):
        self.read, self.readline, self.memo = file.read, file.readline, {}

    def find_class(self, module, name):
        __import__(module)
        return getattr(sys.modules[module], name)

    def load(self):
        self.stack, self._marks = [], []
        stack, read = self.stack, self.read
        while True:
            opcode = read(1)
            if opcode in _MAKERS:
                stack.append(_MAKERS[opcode](self))
            elif opcode == ".":
                return stack.pop()
            elif opcode:
                _EFFECTS[opcode](self)
            else:
                raise EOFError


# The rest take an unpickler.


def _line(u):
    return u.readline()[:-1]


def _byte(u):
    return ord(u.read(1))


def _count(u, size):
    return int(u.read(size)[::-1].encode("hex") or "0", 16)


def _cut(u, start):
    """Take the items from a place on off the stack."""
    if start < 0:
        raise IndexError("pop from empty list")
    items = u.stack[start:]
    del u.stack[start:]
    return items


def _marked(u):
    return _cut(u, u._marks.pop())


def _last(u, count):
    return _cut(u, len(u.stack) - count)


def _integer(u):
    text = u.readline()
    return text == "01\n" if text in ("00\n", "01\n") else int(text)


def _quoted(u):
    line = _line(u)
    if len(line) < 2 or line[0] != line[-1] or line[0] not in "'\"":
        raise ValueError("insecure string pickle")
    return line[1:-1].decode("string-escape") if "\\" in line else str(line[1:-1])


def _named(u):
    return u.find_class(_line(u), _line(u))


def _classic(u):
    items = _marked(u)
    return _instantiate(items[0], items[1:])


def _new(u):
    cls, args = _last(u, 2)
    return cls.__new__(cls, *args)


def _append(u):
    item = u.stack.pop()
    u.stack[-1].append(item)


def _extend(u):
    items = _marked(u)
    u.stack[-1].extend(items)


def _set_item(u):
    value, key = u.stack.pop(), u.stack.pop()
    u.stack[-1][key] = value


def _update(u):
    items = _marked(u)
    _set_items(u.stack[-1], items)


def _build(u):
    state = u.stack.pop()
    made, slots = u.stack[-1], None
    if getattr(made, "__setstate__", None):
        return made.__setstate__(state)
    if isinstance(state, tuple) and len(state) == 2:
        state, slots = state
    if state:
        _set_attributes(made.__dict__, state)
    for name, value in slots.items() if slots else ():
        setattr(made, name, value)


def _set_attributes(attributes, state):
    """Unlike copy, add them one by one, which gives another order, and under interned names."""
    for name, value in state.iteritems():
        attributes[intern(name) if type(name) is str else name] = value


def _remember(u, key):
    u.memo[str(key)] = u.stack[-1]


def _extension(u, size):
    raise ValueError("unregistered extension code %d" % _count(u, size))


def _check_protocol(u):
    protocol = _byte(u)
    if protocol > 2:
        raise ValueError("unsupported pickle protocol: %d" % protocol)


# What each opcode pushes.
_MAKERS = {
    "N": lambda u: None, "\x88": lambda u: True, "\x89": lambda u: False,
    "I": _integer, "K": _byte, "M": lambda u: _count(u, 2), "J": lambda u: int(_signed(u.read(4))),
    "L": lambda u: long(_line(u), 0),
    "\x8a": lambda u: _signed(u.read(_byte(u))), "\x8b": lambda u: _signed(u.read(_count(u, 4))),
    "F": lambda u: float(_line(u)), "G": lambda u: _unpack_float(u.read(8)),
    "S": _quoted, "U": lambda u: u.read(_byte(u)), "T": lambda u: u.read(_count(u, 4)),
    "V": lambda u: _line(u).decode("raw-unicode-escape"),
    "X": lambda u: u.read(_count(u, 4)).decode("utf-8"),
    ")": lambda u: (), "t": lambda u: tuple(_marked(u)), "\x85": lambda u: (u.stack.pop(),),
    "\x86": lambda u: tuple(_last(u, 2)), "\x87": lambda u: tuple(_last(u, 3)),
    "]": lambda u: [], "l": _marked, "}": lambda u: {}, "d": lambda u: _set_items({}, _marked(u)),
    "c": _named, "i": lambda u: _instantiate(_named(u), _marked(u)), "o": _classic,
    "R": lambda u: apply(*_last(u, 2)), "\x81": _new,
    "g": lambda u: u.memo[_line(u)], "2": lambda u: u.stack[-1],
    "h": lambda u: u.memo[str(_byte(u))], "j": lambda u: u.memo[str(_count(u, 4))],
    "P": lambda u: u.persistent_load(_line(u)), "Q": lambda u: u.persistent_load(u.stack.pop()),
}

# What each of the others does.
_EFFECTS = {
    "(": lambda u: u._marks.append(len(u.stack)), "1": _marked,
    "0": lambda u: (u._marks if u._marks[-1:] == [len(u.stack)] else u.stack).pop(),
    "a": _append, "e": _extend, "s": _set_item, "u": _update, "b": _build,
    "p": lambda u: _remember(u, _line(u)), "\x80": _check_protocol,
    "q": lambda u: _remember(u, _byte(u)), "r": lambda u: _remember(u, _count(u, 4)),
    "\x82": lambda u: _extension(u, 1), "\x83": lambda u: _extension(u, 2),
    "\x84": lambda u: _extension(u, 4),
}
