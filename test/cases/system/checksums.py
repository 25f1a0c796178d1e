import zlib

for data in b"", b"a", "元类".encode() * 5000, bytearray(range(256)), memoryview(b"\xff" * 70000):
    print(zlib.crc32(data), zlib.adler32(data), zlib.crc32(data, 12345), zlib.adler32(data, zlib.adler32(b"abc")))
print(zlib.crc32(b"x", -1), zlib.adler32(b"x", 2**40 + 7), zlib.adler32(b"xyz", 0xFFFFFFFF), zlib.error, hasattr(zlib, "other"))
for call in lambda: zlib.crc32("text"), lambda: zlib.adler32(), lambda: zlib.crc32(b"", 1.5):
    try:
        call()
    except TypeError as error:
        print(error)
print([zlib.adler32(data, start) for data in (b"", b"\xff" * 65521) for start in (0, 65521, 0xFFF1FFF0, 0xFFFFFFFF)])
