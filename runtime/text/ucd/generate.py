"""Write the Unicode tables by asking CPython 3.12 about every code point.

table.go describes the format.
"""

import struct
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

BLOCK = 128
CHARS = [chr(code) for code in range(sys.maxunicode + 1)]
SIGMA, FINAL_SIGMA = "\u03a3", "\u03c2"


def trie(values: list[int]) -> bytes:
    blocks: dict[tuple[int, ...], int] = {}
    starts = range(0, len(values), BLOCK)
    index = [blocks.setdefault(tuple(values[i : i + BLOCK]), len(blocks)) for i in starts]
    words = index + [value for block in blocks for value in block]
    return struct.pack(f"<{len(words)}H", *words)


def records(fields: Callable[[str], tuple[str, ...]]) -> bytes:
    numbers: dict[tuple[str, ...], int] = {}
    head = trie([numbers.setdefault(fields(char), len(numbers)) for char in CHARS])
    pool, offsets = bytearray(), bytearray()
    for record in numbers:
        offsets = bytearray(struct.pack("<I", len(head) + len(pool))) + offsets
        for field in record:
            pool += bytes([len(field.encode())]) + field.encode()
    return head + pool + offsets


def cases(char: str) -> tuple[str, ...]:
    forms = (char.lower(), char.upper(), char.title(), char.casefold())
    return tuple("" if form == char else form for form in forms)


def classes(char: str) -> int:
    """Return the bits of Class, in the order of their declaration."""
    title = char.istitle() and not char.isupper()
    # A final sigma looks through case-ignorable characters, on either side.
    ignorable = ("a" + char + SIGMA).lower()[-1] == FINAL_SIGMA and ("a" + SIGMA + char).lower()[
        1
    ] == FINAL_SIGMA
    bits = [
        char.isalpha(),
        char.isdecimal(),
        char.isdigit(),
        char.isnumeric(),
        char.islower(),
        char.isupper(),
        title,
        char.isspace(),
        len(f"a{char}b".splitlines()) == 2,
        char.isprintable(),
        char.isidentifier(),
        ("a" + char).isidentifier(),
        ignorable,
        any(cases(char)),
    ]
    return sum(bit << place for place, bit in enumerate(bits))


def properties(database: Any) -> Callable[[str], tuple[str, ...]]:
    """Return the fields of Property, in the order of their declaration."""
    return lambda char: (
        database.category(char),
        database.bidirectional(char),
        database.east_asian_width(char),
        str(database.combining(char)),
        str(database.mirrored(char)),
        str(database.decimal(char, "")),
        str(database.digit(char, "")),
        str(database.numeric(char, "")),
    )


def normalization(database: Any) -> Callable[[str], tuple[str, ...]]:
    pairs: dict[str, str] = {}
    for char in CHARS:
        parts = database.decomposition(char).split()
        if len(parts) == 2 and parts[0][0] != "<" and database.normalize("NFC", char) == char:
            first, second = (chr(int(part, 16)) for part in parts)
            pairs[first] = pairs.get(first, "") + second + char

    def fields(char: str) -> tuple[str, ...]:
        if "\uac00" <= char <= "\ud7a3":
            return ("",) * 5  # Hangul syllables follow a formula.
        forms = [database.normalize(form, char) for form in ("NFD", "NFKD")]
        order = unicodedata.combining(char)
        return (
            chr(order) if order else "",
            *("" if form == char else form for form in forms),
            pairs.get(char, ""),
            database.decomposition(char),
        )

    return fields


def main() -> None:
    if unicodedata.unidata_version != "15.0.0":
        sys.exit("run this with CPython 3.12")
    folder = Path(__file__).parent / "tables"
    (folder / "classes.bin").write_bytes(trie([classes(char) for char in CHARS]))
    (folder / "cases.bin").write_bytes(records(cases))
    for suffix, database in (("", unicodedata), ("_3_2", unicodedata.ucd_3_2_0)):
        (folder / f"properties{suffix}.bin").write_bytes(records(properties(database)))
        (folder / f"normalization{suffix}.bin").write_bytes(records(normalization(database)))


if __name__ == "__main__":
    main()
