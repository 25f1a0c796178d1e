"""The attributes, text and pickling of the built-in exceptions."""
import errno


def show(f):
    try:
        print(repr(f()))
    except BaseException as e:
        print("raised", repr(e))


for e in [ValueError(), ValueError("a"), ValueError("a", 1), KeyError(""), KeyError(1, 2),
          OSError(errno.ENOENT, "gone", "a", None, "b"), OSError(errno.EEXIST, "there"), OSError("x"),
          BlockingIOError(errno.EINTR, "later", 3), ImportError("m", name="n", path="p"),
          SyntaxError("bad", ("f.py", 3, 1, "x y")), SyntaxError("bad"), StopIteration(1, 2),
          UnicodeEncodeError("ascii", "中文", 0, 1, "no"), UnicodeEncodeError("ascii", "中文", 0, 2, "no"),
          UnicodeDecodeError("utf-8", bytearray(b"\xff"), 0, 1, "no"), UnicodeTranslateError("é", 0, 1, "no"),
          AttributeError("m", name="n", obj=1), NameError(name="n"), SystemExit(1, 2)]:
    print(repr(e), "|", e, "|", e.__reduce__()[1:])

show(lambda: StopIteration(1, 2).value)
show(lambda: SystemExit(1, 2).code)
show(lambda: BlockingIOError(1, "x", 3).characters_written)
show(lambda: OSError().characters_written)
show(lambda: ValueError(x=1))
show(lambda: NameError(obj=1))
show(lambda: SyntaxError("m", (1, 2)))
show(lambda: UnicodeEncodeError("a", b"", 0, 1, "r"))
show(lambda: Exception.__new__(KeyError, 1))
show(lambda: ValueError().add_note(1))
for name, value in [("__cause__", 1), ("__context__", 1), ("__traceback__", 1), ("args", 1), ("__suppress_context__", 1)]:
    show(lambda: setattr(ValueError(), name, value))


class NoSuchUser(OSError):
    def __init__(self, user):
        super().__init__(errno.ENOENT, "no such user", user)


class Both(KeyError, AttributeError):
    pass


print(NoSuchUser("ada"), NoSuchUser("ada").args, Both("k"), Both.__base__, Both("k").name)
print(ExceptionGroup.__mro__, list(vars(KeyError)))
