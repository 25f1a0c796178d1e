"""A small spreadsheet that parses formulas and recalculates after each edit."""
import operator
import re
from dataclasses import dataclass

ROWS = 120
EDITS = 400

TOKEN = re.compile(r"[A-Z]\d+|[A-Z]+|\d+(?:\.\d+)?|\S")
OPERATORS = {"+": (1, operator.add), "-": (1, operator.sub),
             "*": (2, operator.mul), "/": (2, operator.truediv)}
FUNCTIONS = {"SUM": sum, "MAX": max, "MIN": min, "AVG": lambda xs: sum(xs) / len(xs)}


class CellError(Exception):
    pass


@dataclass(frozen=True)
class Ref:
    column: str
    row: int

    @classmethod
    def parse(cls, name):
        return cls(name[0], int(name[1:]))


@dataclass
class Binary:
    symbol: str
    left: object
    right: object


@dataclass
class Aggregate:
    name: str
    first: Ref
    last: Ref


class Parser:
    def __init__(self, text):
        self.tokens = TOKEN.findall(text) + [""]
        self.position = 0

    def take(self, expected=None):
        token = self.tokens[self.position]
        if expected is not None and token != expected:
            raise SyntaxError(f"expected {expected!r}, found {token!r}")
        self.position += 1
        return token

    def expression(self, min_level=1):
        node = self.atom()
        while (symbol := self.tokens[self.position]) in OPERATORS:
            level = OPERATORS[symbol][0]
            if level < min_level:
                break
            self.take()
            node = Binary(symbol, node, self.expression(min_level=level + 1))
        return node

    def atom(self):
        token = self.take()
        if token == "(":
            node = self.expression()
            self.take(")")
            return node
        if token in FUNCTIONS:
            self.take("(")
            first = Ref.parse(self.take())
            self.take(":")
            last = Ref.parse(self.take())
            self.take(")")
            return Aggregate(token, first, last)
        return Ref.parse(token) if token[0].isalpha() else float(token)


class Sheet:
    def __init__(self):
        self.formulas = {}
        self.values = {}

    def __setitem__(self, name, text):
        self.formulas[Ref.parse(name)] = Parser(text).expression()
        self.values.clear()

    def __getitem__(self, name):
        return self.evaluate(Ref.parse(name))

    def evaluate(self, node):
        match node:
            case float():
                return node
            case Ref():
                if node not in self.values:
                    self.values[node] = self.evaluate(self.formulas.get(node, 0.0))
                return self.values[node]
            case Binary(symbol, left, right):
                try:
                    return OPERATORS[symbol][1](self.evaluate(left), self.evaluate(right))
                except ZeroDivisionError as error:
                    raise CellError("#DIV/0!") from error
            case Aggregate(name, first, last):
                rows = range(first.row, last.row + 1)
                return FUNCTIONS[name]([self.evaluate(Ref(first.column, r)) for r in rows])


def main():
    sheet = Sheet()
    for r in range(1, ROWS + 1):
        sheet[f"A{r}"] = str(r * 7 % 23)
        sheet[f"B{r}"] = f"{r % 11 + 1}.25"
        sheet[f"C{r}"] = f"A{r} * B{r} * (1 + Z1 / 100)"
        sheet[f"D{r}"] = f"D{r - 1} + C{r}"
        sheet[f"E{r}"] = f"(D{r} - AVG(C{max(1, r - 4)}:C{r})) / A{r}"
    total, errors = 0.0, 0
    for edit in range(EDITS):
        sheet["Z1"] = str(edit % 20)
        sheet[f"A{edit * 37 % ROWS + 1}"] = str(edit % 13)
        for r in range(1, ROWS + 1):
            try:
                total += sheet[f"E{r}"]
            except CellError:
                errors += 1
    print(f"{total:.2f} {errors}")


if __name__ == "__main__":
    main()
