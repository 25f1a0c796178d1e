"""Call every method of str, bytes and bytearray with seeded arguments, right and wrong.

Each line is a checksum of one method's outcomes. With an argument, every outcome is printed.
"""

import sys

VERBOSE = len(sys.argv) > 1
ROUNDS = int(sys.argv[1]) if VERBOSE else 150
seed = 1


def below(n):
    global seed
    seed = (seed * 1103515245 + 12345) % 2147483648
    return (seed >> 8) % n


def pick(*choices):
    return choices[below(len(choices))]


ALPHABETS = ["ab", "aB c\t", "a \n\r\x0b\x1c\x85\u2028", "中文a \u3000", "Σσa.'ßǅİ", "1²½-+٣", "é\ud800😀'\"\\\0"]


def text(longest=9):
    alphabet = pick(*ALPHABETS)
    return "".join([pick(*alphabet) for _ in range(below(longest + 1))])


class Index:
    def __index__(self):
        return 2

    def __repr__(self):
        return "Index()"


def like(kind, s):
    return s if kind is str else kind(s.encode("utf-8", "surrogatepass"))


def piece(subject):
    start = below(len(subject) + 1)
    return subject[start : start + below(4)]


def number():
    return pick(below(12), -below(12), below(200), 0, 1)


def odd():
    return pick(None, 1.5, 2**70, -(2**70), "x", b"x", bytearray(b"a"), [97], (), 97, 256, True, Index())


def arguments(name, subject):
    kind = type(subject)
    sub = pick(piece(subject), piece(subject), like(kind, text(2)))
    if name.endswith("with"):
        args = [pick(sub, (piece(subject), sub), (odd(),)), number(), number()]
    elif name.endswith(("find", "index", "count")):
        args = [sub, pick(number(), None), number()]
    elif name in ("center", "ljust", "rjust", "zfill", "expandtabs", "splitlines", "insert", "pop"):
        args = [number(), pick(sub[:1], number())]
    elif name in ("replace", "maketrans"):
        args = [sub, like(kind, text(2)), pick(number(), sub)]
    elif name == "join":
        args = [[pick(sub, subject, sub, sub, odd()) for _ in range(below(4))]]
    elif name == "translate" and kind is str:
        args = [{ord(c): pick(None, 65, "中x", 66, odd()) for c in sub}]
    elif name == "translate":
        args = [pick(None, bytes(range(255, -1, -1))), sub]
    elif name == "hex":
        args = [pick(":", b"-", "é", ""), number()]
    elif name == "fromhex":
        args = ["".join([pick("a1", "F0", " ", "0", "g", "é", "7e") for _ in range(below(4))])]
    elif name in ("encode", "decode"):
        args = [
            pick("utf-8", "ascii", "latin-1", "utf-16", "utf-16-be", "utf-32", "UTF_32_LE"),
            pick("strict", "ignore", "replace", "surrogateescape", "surrogatepass", "backslashreplace",
                 "xmlcharrefreplace", "namereplace", "unknown"),
        ]
        if name == "decode" and below(2):
            return args
    elif name.endswith("item__"):
        bounds = [pick(number(), None) for _ in range(3)]
        args = [pick(number(), slice(*bounds), slice(*bounds[:2])), pick(sub, number())]
    elif name.endswith(("mul__", "append", "remove")):
        args = [number()]
    else:
        args = [pick(sub, sub, None), number()]
    args = args[: pick(len(args), below(len(args) + 1), 1, 0 if name.startswith("is") else 1)]
    if args and below(6) == 0:
        args[below(len(args))] = odd()
    return args


def attempt(function, *args):
    try:
        return ascii(function(*args))
    except Exception as error:
        return f"{type(error).__name__}: {error!s}".encode("ascii", "backslashreplace").decode()


def report(title, outcomes):
    total = 0
    for outcome in outcomes:
        if VERBOSE:
            print(title, outcome)
        total = (total * 31 + int.from_bytes(outcome.encode())) % 1000000007
    print(title, total)


def calls(kind, name):
    for _ in range(ROUNDS):
        subject = like(kind, text(pick(9, 9, 9, 120)))
        if name == "decode":
            subject = subject[below(2) : len(subject) - below(2)]
        args = arguments(name, subject)
        given = ascii((subject, args))
        yield f"{given} {attempt(getattr(subject, name), *args)} {subject if kind is bytearray else ''!r}"


SKIPPED = "__new__ __doc__ __hash__ __iter__ __buffer__ __release_buffer__ __getattribute__ __alloc__ __init__ __sizeof__"
for kind in (str, bytes, bytearray):
    for name in sorted(vars(kind)):
        if name not in SKIPPED.split():
            report(f"{kind.__name__}.{name}", calls(kind, name))
    sources = ((pick(odd(), text(), [1, odd()]), pick("utf-8", odd()), "ignore")[: below(4)] for _ in range(ROUNDS))
    report(kind.__name__, (f"{args!a} {attempt(kind, *args)}" for args in sources))


def value():
    return pick(0, -7, 255, 10**20, 1.5, -0.0, 1e20, float("inf"), "中", "text", b"b", None, True, Index())


def interpolations(kind):
    for _ in range(ROUNDS * 10):
        template = "".join([
            pick("", "-中 " if kind is str else "-b ") + "%" + pick("", "", "", "", "(a)", "(a") + pick("", "", "-", "0", "+0", "#", " #0")
            + pick("", "", "7", "*") + pick("", "", ".3", ".", ".*") + pick(*"sradiuoxXeEfFgGcb%y", "ld", "")
            for _ in range(pick(1, 1, 1, 2))
        ])
        args = pick(value(), value(), (value(),), (number(), value()), {like(kind, "a"): value()})
        if "*" not in template or type(args) is tuple and len(args) == 2 and template.count("*") == 1:
            yield f"{template!a} {args!a} {attempt(like(kind, template).__mod__, args)}"


def formats():
    for _ in range(ROUNDS * 20):
        parts = "{", "{", "}", "}", "{}", "{0}", "0", "1", "a", ":", "!r", "!", "[0]", "[", ".real", ".", ">5", "中"
        template = pick("{%s}", "%s") % "".join([pick(*parts) for _ in range(below(6))])
        yield f"{template!a} {attempt(lambda: template.format([3], 4, a='中文'))}"


report("str %", interpolations(str))
report("bytes %", interpolations(bytes))
report("format", formats())
