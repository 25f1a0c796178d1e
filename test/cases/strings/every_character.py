"""Checksums of what str, unicodedata and the Chinese codecs say about all characters."""

import unicodedata
from binascii import crc32

# The planes between these hold nothing but unassigned and private code points.
CHARS = [chr(code) for code in [*range(0x323C0), *range(0xE0000, 0xE0200), 0xF0000, 0x10FFFF]]
EVERYTHING = "".join(CHARS)


def show(name, text):
    print(name, crc32(text.encode("utf-8", "surrogatepass")))


for name in sorted(vars(str)):
    if name.startswith("is"):
        print(name, crc32(bytes(map(getattr(str, name), CHARS))))
for name in ("lower", "upper", "title", "casefold", "swapcase", "capitalize", "__repr__"):
    show(name, " ".join(map(getattr(str, name), CHARS)))
    show(name, getattr(EVERYTHING, name)())
show("final sigma", " ".join([f"a{char}Σ aΣ{char}" for char in CHARS]).lower())
show("split", "|".join(EVERYTHING.split()))
show("splitlines", "|".join(EVERYTHING.splitlines()))
for name in ("category", "bidirectional", "east_asian_width", "decomposition"):
    show(name, " ".join(map(getattr(unicodedata, name), CHARS)))
for form in ("NFC", "NFD", "NFKC", "NFKD"):
    show(form, unicodedata.normalize(form, EVERYTHING))

PAIRS = b"".join([code.to_bytes(2) + b"  " for code in range(0x8000, 0x10000)])
for encoding in ("gb2312", "gbk", "gb18030", "big5", "cp950"):
    encoded = EVERYTHING.encode(encoding, "replace")
    print(encoding, crc32(encoded))
    show(encoding, (encoded + PAIRS).decode(encoding, "replace"))
