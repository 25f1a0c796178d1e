"""Write the tables of the Chinese encodings by asking CPython 3.12.

chinese.go describes the format.
"""

import struct
from pathlib import Path

FOLDER = Path(__file__).parent / "tables"
CODES = [lead << 8 | trail for lead in range(0x81, 0xFF) for trail in range(0x40, 0xFF)]


def write(name: str, words: list[int]) -> None:
    (FOLDER / f"{name}.bin").write_bytes(struct.pack(f"<{len(words)}H", *words))


def double_bytes(encoding: str) -> list[int]:
    decoded = [code.to_bytes(2).decode(encoding, "replace")[0] for code in CODES]
    words = [0 if char == "\ufffd" else ord(char) for char in decoded]
    inverse = dict(zip(words, CODES, strict=True))
    for point in range(0x80, 0x10000):
        encoded = chr(point).encode(encoding, "ignore")
        code = int.from_bytes(encoded) if len(encoded) == 2 else 0
        if code != inverse.get(point, 0):
            words += [point, code]
    return words


def four_byte_runs() -> list[int]:
    words, previous = [], None
    for number in range(39420):
        digits = (number // 12600, number // 1260 % 10, number // 10 % 126, number % 10)
        encoded = bytes(a + b for a, b in zip(digits, b"\x81\x30\x81\x30", strict=True))
        point = ord(encoded.decode("gb18030"))
        if point - number != previous:
            words += [number, point]
        previous = point - number
    return words


if __name__ == "__main__":
    for name in ("gb2312", "gbk", "gb18030", "big5", "cp950"):
        write(name, double_bytes(name))
    write("gb18030_runs", four_byte_runs())
