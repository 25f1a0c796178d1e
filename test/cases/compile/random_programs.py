"""Runs seeded random functions, and prints checksums of all that they did, once with a tracer.

With arguments FIRST LAST it prints each of those programs' outcomes in full.
"""
import sys

GRAMMAR = {
    "N": ["a", "b", "c", "a", "b", "d"],
    "V": ["$N", "$N", "$N", "1", "0", "-3", "2", "2**62", "1.5", "g", "o.x", "l[0]", "True"],
    "T": ["$N", "$N", "$N", "o.x", "l[$V % 2]", "o.p", "g", "t(o).x", "t(l)[1]"],
    "E": ["$V", "$V", "$V", "t($V)", "($E + $E)", "($E - $E)", "($V * $E % 1000003)", "($E // $V)", "($E & $V)", "(-$E)", "(not $E)",
          "($E and $E)", "($E or\n$E)", "($E if $C else $E)", "($C)", "($N := $E)", "($N + ($N := $E))", "t($E)", "r($E)", "o.p",
          "o.m($E, $E)", "o.m($E, y=$E)", "o.m(*[$E], **{'y': $E})", "($E, $E)[$V % 2]", "[$E, *l][-$V % 3]", "{1: $E, $V: $E}[1]",
          "len(f'{ $N!r}{$V:>3}')", "(lambda: $N)()", "(lambda $N=$E: $V)()", "sum([$V + i for i in ($E, $E) if $V])",
          "sum([$V for $N in l for i in [$V]])", "sum($V for i in l)", "[lambda: $N for $N in l][0]()", "max($E, $E)", "$Y"],
    "Y": ["$V", "$V", "$V", "$V", "$V", "$V", "$V", "((yield $E) or 1)", "(yield from sub($V))"],
    "C": ["$E", "$V < $V", "$E == $E", "$E < $E <= $E", "$E is None", "$E in (1, $E)", "not $E", "$E and $E", "$V > 0 or $V != $V"],
    "s": ["$T = $E", "$T = $E", "t($E)", "$T += $E", "$T -= $V", "$T = $T = $E", "$T, $T = $E, $E", "$N, $N, $N = $V, $V, $V",
          "$N, $N = $N, $N + $N", "$T, *_ = $E, $E", "l[:1] = [$E]", "($N, $T), $N = l, $E", "assert $C, $E", "pass"],
    "J": ["$s", "$s", "$s", "$s", "break", "continue", "return $E", "return", "raise E($E)", "del $N", "raise"],
    "P": ["1", "$N", "_", "[$N, 1]", "[0, *_]", "[_, $N] | {1: $N}", "int($N)", "O(x=1 | 2 as $N)", "{1: 1, **_r}"],
    "S": ["$s", "$s", "$s", "$s", "if $C:$B", "if $C:$B|else:$B", "if $C:$B|elif $C:$B", "while fuel() and ($C):$B",
          "while fuel():$B|else:$B", "for $T in range(3):$B", "for $N, $N in [($E, $E), l]:$B|else:$B", "for $N in sub($V):$B",
          "try:$B|except Exception:$B", "try:$B|except E as e:$B|else:$B", "try:$B|finally:$B", "try:$B|except NameError:$B|finally:$B",
          "with M($E):$B", "with M($V) as $T, M($V):$B", "try:$B|except* E: $s|except* Exception: $s",
          "match [($E, $E), $E, o, {1: $V}][fuel() % 4]:| case $P if $C:$B| case [$P, $P]:$B| case $P:$B"],
}

PRELUDE = """
class E(Exception): pass
def t(x):
    log.append(x if isinstance(x, (int, float, str, type(None))) else type(x).__name__)
    return x
def r(x):
    if len(log) % 3 == 0: raise E(x)
    return t(x)
def fuel():
    global tank
    tank = max(tank - 1, 0)
    return tank
def sub(x):
    yield x
    yield 2
    return 3
class O:
    x = 1
    def __repr__(self): return "o"
    def m(self, x, y=0): return t(x) + y
    p = property(lambda self: t(self.x), lambda self, x: t(x))
class M:
    def __init__(self, x): self.x = x
    def __enter__(self): return t(self.x)
    def __exit__(self, kind, error, tb):
        t(kind and kind.__name__), t(repr(sys.exception()))
        return self.x
"""


def pick(choices):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return choices[(state >> 33) % len(choices)]


def expand(symbol, indent, depth):
    if symbol == "B":
        inner = indent + "  "
        return "".join("\n" + inner + expand(kind, inner, depth) for kind in pick(["S", "SS", "J", "SJ"]))
    choices = GRAMMAR[symbol]
    text = pick(choices if depth > 0 or symbol in "NV" else choices[:4])
    if symbol == "S":
        text = text.replace("|", "\n" + indent)
    first, *parts = text.split("$")
    return first + "".join(expand(part[0], indent, depth - pick([1, 2])) + part[1:] for part in parts)


def outcome(function, args):
    try:
        result = function(*args)
        if type(result).__name__ != "generator":
            return result
        steps = [next(result)]
        while len(steps) < 500:
            steps.append(result.throw(KeyError(1)) if len(steps) == 3 else result.send(len(steps)))
            world["t"](steps[-1])
    except Exception as error:
        tb = error.__traceback__.tb_next
        where = tb and list(tb.tb_frame.f_code.co_positions())[tb.tb_lasti // 2]
        return error, error.__context__, where


def tracer(frame, event, arg):
    # Whether CPython reports a generator's end to a for loop depends on how warm the loop is.
    if frame.f_code.co_name == "f" and not (event == "exception" and arg[0] is StopIteration):
        # CPython may repeat a line after a call in a condition.
        if (event, frame.f_lineno) != world["event"]:
            world["event"] = event, frame.f_lineno
            world["log"] += world["event"]
        return tracer


def run(seed):
    global state
    state = seed
    body = "".join("\n  " + expand("S", "  ", 3 + seed % 4) for _ in range(3))
    source = f"def f(a, b):\n global g\n c = d = 2\n for _ in 1, 2:{body}\n return t(a), t(b), t(c), t(d)"
    try:
        exec(source, world)
    except SyntaxError as error:
        return source, error.msg
    results = []
    for args in (1, 2), (0, 2**62), (2.5, -1):
        sys.settrace(tracer if args[0] == 0 else None)
        world.update(log=[], event=None, tank=6, g=5, o=world["O"](), l=[1, 2])
        results.append((outcome(world["f"], args), world["log"], world["g"], vars(world["o"]), world["l"]))
    return source, repr(results)


world = {"sys": sys}
exec(PRELUDE, world)
if len(sys.argv) == 3:
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, ascii(run(seed)))
else:
    for first in range(0, 600, 50):
        print(first, sum(int.from_bytes(run(seed)[1].encode()) for seed in range(first, first + 50)) % (2**61 - 1))
