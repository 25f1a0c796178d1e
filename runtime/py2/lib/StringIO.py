"""A file that is kept in a string."""

__all__ = ["StringIO"]


def _while_open(method):
    def checked(self, *args, **keywords):
        if self.closed:
            raise ValueError("I/O operation on closed file")
        return method(self, *args, **keywords)

    checked.__name__ = method.__name__
    return checked


class StringIO:
    """Text to read and write. What is written at the end waits in buflist until it is needed."""

    def __init__(self, buf=""):
        self.buf, self.buflist = buf if isinstance(buf, basestring) else str(buf), []
        self.len, self.pos, self.closed, self.softspace = len(self.buf), 0, False, 0

    def __text(self):
        if self.buflist:
            self.buf, self.buflist = self.buf + "".join(self.buflist), []
        return self.buf

    def __take(self, end, limit):
        start = self.pos
        self.pos = end if limit is None or limit < 0 else min(end, start + limit)
        return self.__text()[start : self.pos]

    def __iter__(self):
        return self

    def next(self):
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def close(self):
        self.closed = True

    @_while_open
    def getvalue(self):
        return self.__text()

    @_while_open
    def isatty(self):
        return False

    @_while_open
    def flush(self):
        pass

    @_while_open
    def tell(self):
        return self.pos

    @_while_open
    def seek(self, pos, mode=0):
        self.pos = max(0, pos + {1: self.pos, 2: self.len}.get(mode, 0))

    @_while_open
    def read(self, n=-1):
        return self.__take(self.len, n)

    @_while_open
    def readline(self, length=None):
        return self.__take(self.__text().find("\n", self.pos) + 1 or self.len, length)

    def readlines(self, sizehint=0):
        lines, start = [], self.pos
        for line in iter(self.readline, ""):
            lines.append(line)
            if 0 < sizehint <= self.pos - start:
                break
        return lines

    @_while_open
    def truncate(self, size=None):
        size = self.pos if size is None else size
        if size < 0:
            raise IOError(22, "Negative size not allowed")
        self.buf, self.len, self.pos = self.__text()[:size], size, min(self.pos, size)

    @_while_open
    def write(self, s):
        if not s:
            return
        s = s if isinstance(s, basestring) else str(s)
        if self.pos >= self.len:
            self.buflist.append("\0" * (self.pos - self.len) + s)
        else:
            self.buf = self.__text()[: self.pos] + s + self.buf[self.pos + len(s) :]
        self.pos += len(s)
        self.len = max(self.len, self.pos)

    def writelines(self, iterable):
        for line in iterable:
            self.write(line)
