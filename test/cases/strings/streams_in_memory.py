"""A BytesIO borrows the bytes that it starts with, and streams find line endings anywhere."""

import io
import pickle

data = b"one\ntwo\n" * 30
before = bytes(bytearray(data))
print(io.BytesIO(data).getvalue() is data, io.BytesIO(data).read() is data, io.BytesIO(data).read1() is data)
line = data[:4] * 1
print(io.BytesIO(line).readline() is line, next(io.BytesIO(line)) is line, io.BytesIO(line).readlines()[0] is line)


def poke(stream):
    stream.getbuffer()[0] = 33


def cut_and_write(stream):
    stream.truncate(5)
    stream.seek(9)
    stream.write(b"x")


for change in (
    lambda s: s.write(b"ONE"),
    lambda s: s.write(b""),
    lambda s: s.writelines([data, b"!"]),
    lambda s: s.truncate(1000),
    lambda s: s.truncate(0),
    lambda s: s.__init__(b"other"),
    lambda s: s.__setstate__((data, 3, None)),
    poke,
    cut_and_write,
):
    stream = io.BytesIO(data)
    change(stream)
    value = stream.getvalue()
    print(value[:12], len(value), value is data, data == before, pickle.loads(pickle.dumps(stream)).getvalue() == value)

text = "".join("é" * (n % 3) + "x" * n + ("\n", "\r", "\r\n")[n * n % 7 % 3] for n in range(30)) + "end"
for stream in (io.StringIO(text, newline=""), io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")):
    print(list(stream) == text.splitlines(True))
for size in (1, 7, 4096):
    reader = io.BufferedReader(io.BytesIO(text.encode()), size)
    print(size, reader.readline(0), reader.readline(1), [len(line) for line in reader])
