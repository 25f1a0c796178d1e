"""Time the methods of str, bytes and bytearray, and streams, in obtype and in CPython.

usage: python stringbench.py OBTYPE [WORD ...]

Each operation runs on ASCII and on Chinese text; operations.py explains the rest.
"""

# The tables below are data, with related operations on one line.
# ruff: noqa: E501

from operations import compare

SETUP = """
import io, unicodedata
s = (sample * n)[: n - 3] + 'xyz'; s2 = s[:-1] + 'z'; word = sample[4:7]; ch = sample[1]; words = s.split()
padded = f'  {s} '; letters = ch * n; digits = '7' * n; table = str.maketrans(sample[:3], sample[3:6]); half = n // 2
b = s.encode(); b2 = s2.encode(); part = word.encode(); parts = b.split(); a = bytearray(b); hexed = b.hex()
swap = bytes.maketrans(b'abc', b'xyz'); wide = s.encode('utf-16'); gbk = s.encode('gbk'); ints = list(b)
"""
SAMPLES = {
    "ASCII": r"sample = 'The quick brown fox, jumps\tover a dog.\n'",
    "Chinese": r"sample = '元类是 创建类的 类， 对象的 类型也是\t对象。 查找属性 要按 顺序。\n'",
}
SHARED = """
{s}.find({q}) | {s}.rfind({q}) | {s}.index({w}) | {s}.rindex({w}) | {s}.count({w}) | {q} in {s}
{s}.startswith({w}) | {s}.endswith(({w}, {q})) | {s}.removeprefix({w}) | {s}.removesuffix({w})
{s}.replace({w}, {q}) | {s}.replace({p}' ', {p}'_') | {s}.replace({p}' ', {p}'') | {s}.split() | {s}.rsplit(None, 2)
{s}.split({p}' ') | {s}.rsplit({w}) | {s}.splitlines() | {s}.partition({p}'x') | {s}.rpartition({w})
{s}.strip() | {s}.lstrip({w}) | {s}.rstrip({p}'xyz') | {s}.center(2 * n) | {s}.ljust(2 * n) | {s}.rjust(2 * n)
{s}.zfill(2 * n) | {s}.expandtabs() | {s}.lower() | {s}.upper() | {s}.title() | {s}.capitalize() | {s}.swapcase()
{s}.isascii() | {s}.islower() | {s}.isupper() | {s}.istitle() | {s}.isspace() | {s}[half] | {s}[-1] | {s}[half:]
{s}[half:half + 5] | {s}[::-1] | {s}[::2] | {s} + {s} | {s} * 3 | {s} == {s}2 | {s} < {s}2 | hash({s}[1:]) | repr({s})
list({s}) | {p}'%s: %5d %.2f' % ({s}, n, 1.5)
"""
OWN = """
' '.join(words) | ''.join(s) | s.casefold() | s.translate(table) | s.find('x', half) | len(s + 'x') | (s + 'x')[half]
letters.isalpha() | letters.isalnum() | letters.isidentifier() | letters.isprintable() | digits.isdigit()
digits.isdecimal() | digits.isnumeric() | '{} {:>8} {x!r}'.format(s, n, x=word) | '{s}'.format_map({'s': s}) | ord(ch)
chr(20013) | str.maketrans(word, word) | [c for c in s] | [s[i] for i in range(n)] | [t := ''] + [t := t + c for c in s][:0]
[t := b''] + [t := t + p for p in parts][:0] | s[1:][half] | s[:half] + ch + s[half + 1:] | s.find(sample[:3] + 'q')
s.encode() | b.decode() | s.encode('utf-16') | wide.decode('utf-16') | s.encode('gbk') | gbk.decode('gbk')
b.decode('latin-1') | s.encode('ascii', 'replace') | unicodedata.normalize('NFC', s)
b' '.join(parts) | b.translate(swap) | b.hex() | bytes.fromhex(hexed) | bytes(ints) | b.isalpha() | b.isalnum() | b.isdigit()
a.append(1); a.pop() | a.append(a.pop(0)) | a.insert(0, 1); a.pop() | a.extend(b); del a[n:] | a.reverse() | a.copy()
a[half] = 1 | a.remove(122); a.append(122) | memoryview(b)[half:] | memoryview(b).tolist()
io.StringIO().writelines(words) | io.StringIO(s).readlines() | io.BytesIO(b).readlines() | print(*words, file=io.StringIO())
io.TextIOWrapper(io.BytesIO(b), 'utf-8').readlines() | io.TextIOWrapper(io.BytesIO(), 'utf-8').writelines(words)
"""
OPERATIONS = (
    SHARED.format(s="s", w="word", q="'qq'", p="")
    + SHARED.format(s="b", w="part", q="b'qq'", p="b").lstrip()
    + OWN.lstrip()
)

if __name__ == "__main__":
    compare({name: f"\n{sample}{SETUP}" for name, sample in SAMPLES.items()}, OPERATIONS)
