"""A file that is kept in a string."""

__all__ = ["StringIO"]


def _closed():
    return ValueError("I/O operation on closed file")


def _text(file):
    """Return all that a file holds, if it is open."""
    if file.closed:
        raise _closed()
    if file.buflist:
        file.buf, file.buflist = file.buf + "".join(file.buflist), []
    return file.buf


class StringIO:
    """Text to read and write. What is written at the end waits in buflist until it is needed."""

    def __init__(self, buf=""):
        self.buf, self.buflist = buf if isinstance(buf, basestring) else str(buf), []
        self.len, self.pos, self.closed, self.softspace = len(self.buf), 0, False, 0

    def __iter__(self):
        return self

    def next(self):
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def close(self):
        self.closed = True

    def getvalue(self):
        return _text(self)

    def isatty(self):
        if self.closed:
            raise _closed()
        return False

    def flush(self):
        if self.closed:
            raise _closed()

    def tell(self):
        if self.closed:
            raise _closed()
        return self.pos

    def seek(self, pos, mode=0):
        _text(self)
        self.pos = max(0, pos + (self.pos if mode == 1 else self.len if mode == 2 else 0))

    def read(self, n=-1):
        text, start, end = _text(self), self.pos, self.len
        if n is not None and n >= 0 and start + n < end:
            end = start + n
        self.pos = end
        return text[start:end]

    def readline(self, length=None):
        text, start = _text(self), self.pos
        end = text.find("\n", start) + 1 or self.len
        if length is not None and length >= 0 and start + length < end:
            end = start + length
        self.pos = end
        return text[start:end]

    def readlines(self, sizehint=0):
        lines, start = [], self.pos
        while not 0 < sizehint <= self.pos - start:
            line = self.readline()
            if not line:
                break
            lines.append(line)
        return lines

    def truncate(self, size=None):
        text, size = _text(self), self.pos if size is None else size
        if size < 0:
            raise IOError(22, "Negative size not allowed")
        self.buf, self.len, self.pos = text[:size], size, min(self.pos, size)

    def write(self, s):
        if self.closed:
            raise _closed()
        if not s:
            return
        if not isinstance(s, basestring):
            s = str(s)
        start, length = self.pos, self.len
        end = start + len(s)
        if start < length:
            self.buf = _text(self)[:start] + s + self.buf[end:]
        else:
            self.buflist.append(s if start == length else "\0" * (start - length) + s)
        self.pos = end
        if end > length:
            self.len = end

    def writelines(self, iterable):
        for line in iterable:
            self.write(line)
