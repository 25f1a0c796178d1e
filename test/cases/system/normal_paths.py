import itertools
import os
import pathlib

print(os.path.normpath)
for count in range(5):
    paths = ["".join(parts) for parts in itertools.product(["/", ".", "..", "类"], repeat=count)]
    print(*map(os.path.normpath, paths))
for path in b"a//b/../\xff", "\udcff/.", "a\0/./b", pathlib.PurePath("a/.."), 3, bytearray(b"a"):
    try:
        print(ascii(os.path.normpath(path=path)))
    except TypeError as error:
        print(error)
