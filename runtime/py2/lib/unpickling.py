"""The half of pickle that reads: a stack machine with an opcode in each byte."""
# _unpack_float is defined in Go.
import sys
import types
from _pickling import PickleError
from copy import _restore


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
    for key, value in zip(items[::2], items[1::2]):
        mapping[key] = value
    return mapping


def _append(target, item):
    target.append(item)
    return target


def _extend(target, items):
    target.extend(items)
    return target


def _build(target, state):
    _restore(target, state)
    return target


class Unpickler:
    __module__ = "pickle"

    def __init__(self, file):
        self.read, self.readline, self.memo = file.read, file.readline, {}

    def find_class(self, module, name):
        __import__(module)
        return getattr(sys.modules[module], name)

    def load(self):
        self.stack, self.__marks = [], []
        makers, effects = self.__makers(), self.__effects()
        for opcode in iter(lambda: self.read(1), "."):
            if not opcode:
                raise EOFError
            if opcode in effects:
                effects[opcode]()
            else:
                self.stack.append(makers[opcode]())
        return self.stack.pop()

    def __line(self):
        return self.readline()[:-1]

    def __count(self, size):
        return int(_signed(self.read(size) + "\0"))

    def __marked(self):
        return self.__last(len(self.stack) - self.__marks.pop())

    def __last(self, count):
        return [self.stack.pop() for _ in xrange(count)][::-1]

    def __into_marked(self, fill):
        items = self.__marked()
        return fill(self.stack.pop(), items)

    def __quoted(self):
        line = self.__line()
        if len(line) < 2 or line[0] != line[-1] or line[0] not in "'\"":
            raise ValueError("insecure string pickle")
        return line[1:-1].decode("string-escape")

    def __makers(self):
        """Return a function for each opcode that pushes a value."""
        read, line, count = self.read, self.__line, self.__count
        marked, last = self.__marked, self.__last
        named = lambda: self.find_class(line(), line())
        return {
            "N": lambda: None, "\x88": lambda: True, "\x89": lambda: False,
            "I": lambda: (lambda text: {"00": False, "01": True}.get(text, int(text)))(line()),
            "K": lambda: count(1), "M": lambda: count(2), "J": lambda: int(_signed(read(4))),
            "L": lambda: long(line(), 0),
            "\x8a": lambda: _signed(read(count(1))), "\x8b": lambda: _signed(read(count(4))),
            "F": lambda: float(line()), "G": lambda: _unpack_float(read(8)),
            "S": self.__quoted, "U": lambda: read(count(1)), "T": lambda: read(count(4)),
            "V": lambda: line().decode("raw-unicode-escape"),
            "X": lambda: read(count(4)).decode("utf-8"),
            ")": tuple, "t": lambda: tuple(marked()), "\x85": lambda: tuple(last(1)),
            "\x86": lambda: tuple(last(2)), "\x87": lambda: tuple(last(3)),
            "]": list, "l": marked,
            "a": lambda: _append(*last(2)), "e": lambda: self.__into_marked(_extend),
            "}": dict, "d": lambda: _set_items({}, marked()),
            "s": lambda: (lambda target, *item: _set_items(target, item))(*last(3)),
            "u": lambda: self.__into_marked(_set_items),
            "c": named, "i": lambda: _instantiate(named(), marked()),
            "o": lambda: (lambda cls, *args: _instantiate(cls, args))(*marked()),
            "R": lambda: apply(*last(2)), "b": lambda: _build(*last(2)),
            "\x81": lambda: (lambda cls, args: cls.__new__(cls, *args))(*last(2)),
            "g": lambda: self.memo[line()], "2": lambda: self.stack[-1],
            "h": lambda: self.memo[str(count(1))], "j": lambda: self.memo[str(count(4))],
            "P": lambda: self.persistent_load(line()), "Q": lambda: self.persistent_load(*last(1)),
        }

    def __effects(self):
        """Return a function for each of the other opcodes."""
        stack, marks = self.stack, self.__marks

        def remember(key):
            self.memo[str(key)] = stack[-1]

        def check(protocol):
            if protocol > 2:
                raise ValueError("unsupported pickle protocol: %d" % protocol)

        return {
            "(": lambda: marks.append(len(stack)), "1": self.__marked,
            "0": lambda: (marks if marks[-1:] == [len(stack)] else stack).pop(),
            "p": lambda: remember(self.__line()), "\x80": lambda: check(self.__count(1)),
            "q": lambda: remember(self.__count(1)), "r": lambda: remember(self.__count(4)),
        }
