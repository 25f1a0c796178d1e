"""Expand written knitting instructions and work out stitch counts and yarn."""
import re
from collections import Counter

REPEAT = re.compile(r"\[([^\[\]]+)\] x(\d+)")
STEP = re.compile(r"([a-z]+|k2tog)(\d*)")


class DroppedStitch(Exception):
    pass


class Stitch:
    registry = {}
    takes = 1
    makes = 1
    yarn = 18

    def __init_subclass__(cls, code, **kwargs):
        super().__init_subclass__(**kwargs)
        Stitch.registry[code] = cls

    def length(self, needle):
        return self.yarn * needle // 4


def define_stitches(tension):
    """Every knitter gets stitch types that match how loosely they knit."""
    class Knit(Stitch, code="k"):
        symbol = "|"
        yarn = 18 + tension

    class Purl(Knit, code="p"):
        symbol = "-"

        def length(self, needle):
            return super().length(needle) + 1

    class YarnOver(Stitch, code="yo"):
        symbol = "o"
        takes = 0

    for code, symbol in (("k2tog", "/"), ("ssk", "\\")):
        type(code.title(), (Knit,), {"symbol": symbol, "takes": 2}, code=code)


def expand(row):
    while "[" in row:
        row = REPEAT.sub(lambda m: ", ".join([m[1]] * int(m[2])), row)
    for step in row.split(","):
        code, count = STEP.fullmatch(step.strip()).groups()
        for _ in range(int(count) if count else 1):
            yield Stitch.registry[code]()


def knit(rows, cast_on, needle=4):
    live = cast_on
    yarn = 0
    chart = []
    for number, row in enumerate(rows, start=1):
        stitches = list(expand(row))
        needed = sum(stitch.takes for stitch in stitches)
        if needed != live:
            raise DroppedStitch(f"row {number} needs {needed} stitches, not {live}")
        live = sum(stitch.makes for stitch in stitches)
        yarn += sum(stitch.length(needle) for stitch in stitches)
        chart.append("".join(stitch.symbol for stitch in reversed(stitches)))
    return chart, yarn


def scarf(repeats):
    rib = f"k2, [[k2, p2] x2] x{repeats}, k2"
    lace = f"k2, [k1, yo, k2tog, k2, ssk, yo, k1] x{repeats}, k2"
    back = f"k2, p{8 * repeats}, k2"
    return [rib] * 3 + [lace, back] * 7 + [rib] * 3


def main():
    symbols = Counter()
    total = 0
    mistakes = []
    for knitter in range(600):
        define_stitches(tension=knitter % 5 - 2)
        repeats = 3 + knitter % 6
        cast_on = 8 * repeats + (5 if knitter % 17 == 3 else 4)
        try:
            chart, yarn = knit(scarf(repeats), cast_on, needle=3 + knitter % 4)
        except DroppedStitch as error:
            mistakes.append(str(error))
            continue
        total += yarn
        symbols.update("".join(chart))
    print("\n".join(chart[2:5]))
    print(f"{total / 1000:,.1f} m of yarn;", sorted(symbols.items()))
    print(len(mistakes), "unravelled, first because", mistakes[0])


if __name__ == "__main__":
    main()
