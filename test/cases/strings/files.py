"""Files, streams in memory and views, as programs use them."""

import io
import os
import random
import tempfile


def attempt(function, *args, **keywords):
    try:
        print(repr(function(*args, **keywords)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def text_files(path):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk"):
        with open(path, "w", encoding=encoding, newline="\r\n") as file:
            print("元类", "对象\n" * 3000, sep="\n", end="完", file=file)
        with open(path, "a", encoding=encoding) as file:
            file.write("。")
        with open(path, encoding=encoding) as file:
            marks = [(file.tell(), file.read(997)) for _ in range(10)]
            print(encoding, os.path.getsize(path), marks[-1][1][-3:], repr(file.newlines), end=" ")
            print(all(file.seek(at) == at and file.read(997) == piece for at, piece in reversed(marks)))
    with open(path, encoding="utf-8") as file:
        attempt(file.read)
        attempt(file.write, "")
    attempt(file.read)
    for mode in ("rw", "rbt", "q", ""):
        attempt(open, path, mode)
    attempt(open, path, "rb", encoding="ascii")


def dropped_file_is_written(path):
    open(path, "w").write("kept")
    print(open(path).read())


def file_acts_like_memory(path):
    generator, model = random.Random(3), io.BytesIO()
    with open(path, "w+b", buffering=16) as file:
        for _ in range(3000):
            size = generator.randrange(50)
            name, *args = generator.choice([
                ("write", bytes(generator.choices(b"ab\n", k=size))), ("read", size), ("readline", size),
                ("seek", size * 3), ("seek", size, 1), ("tell",), ("flush",), ("read",),
            ])
            if getattr(file, name)(*args) != getattr(model, name)(*args):
                print("differs at", name, args)
    with open(path, "rb") as file:
        print(file.read() == model.getvalue())


def views():
    data = bytearray(b"abcdefgh")
    view = memoryview(data)
    view[::2] = b"1234"
    print(data, view[::-3].tolist(), view.cast("H", [2, 2]).tolist(), view[1:3] == b"b2")
    attempt(view.__setitem__, 0, 256)
    attempt(data.append, 0)
    del view
    attempt(data.append, 0)
    for _ in range(5000):
        data.append(memoryview(data)[1:][0])
    print(len(data))


with tempfile.TemporaryDirectory() as folder:
    for lesson in (text_files, dropped_file_is_written, file_acts_like_memory):
        lesson(os.path.join(folder, "file"))
views()
