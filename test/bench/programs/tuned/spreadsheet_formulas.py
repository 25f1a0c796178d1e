"""A small spreadsheet: formulas are parsed into closures and recalculated on demand."""
import operator
import re

SIZE = 77
ROWS = 120

TOKEN = re.compile(r"\s*(?:(?P<number>\d+(?:\.\d+)?)|(?P<cell>[A-Z]\d+)|(?P<name>[A-Z]+)|(?P<op>\S))")
LEVELS = [{"+": operator.add, "-": operator.sub}, {"*": operator.mul, "/": operator.truediv}]
FUNCTIONS = {"SUM": sum, "MAX": max, "MIN": min, "AVG": lambda values: sum(values) / len(values)}


class Parser:
    def __init__(self, text):
        self.tokens = ((m.lastgroup, m.group(m.lastgroup)) for m in TOKEN.finditer(text))
        self.kind = self.text = None
        self.advance()

    def advance(self):
        text = self.text
        self.kind, self.text = next(self.tokens, ("end", ""))
        return text

    def expect(self, text):
        if self.advance() != text:
            raise SyntaxError(f"expected {text}")

    def expression(self, level=0):
        if level == len(LEVELS):
            return self.atom()
        left = self.expression(level + 1)
        while self.text in LEVELS[level]:
            function = LEVELS[level][self.advance()]
            left = combine(function, left, self.expression(level + 1))
        return left

    def atom(self):
        match self.kind, self.advance():
            case "number", text:
                value = float(text)
                return lambda sheet: value
            case "cell", name:
                return lambda sheet: sheet[name]
            case "name", name:
                self.expect("(")
                first = self.advance()
                self.expect(":")
                cells = list(span(first, self.advance()))
                self.expect(")")
                return lambda sheet: FUNCTIONS[name]([sheet[cell] for cell in cells])
            case "op", "(":
                inner = self.expression()
                self.expect(")")
                return inner
        raise SyntaxError("expected a value")


def combine(function, left, right):
    return lambda sheet: function(left(sheet), right(sheet))


def span(first, last):
    for column in range(ord(first[0]), ord(last[0]) + 1):
        for row in range(int(first[1:]), int(last[1:]) + 1):
            yield f"{chr(column)}{row}"


class Sheet:
    def __init__(self):
        self.formulas = {}
        self.values = {}

    def __setitem__(self, name, text):
        self.formulas[name] = Parser(str(text)).expression()
        self.values.clear()

    def __getitem__(self, name):
        if name not in self.values:
            try:
                self.values[name] = self.formulas[name](self)
            except ZeroDivisionError:
                self.values[name] = 0.0
        return self.values[name]


total = 0.0
for edition in range(SIZE):
    sheet = Sheet()
    sheet["T1"] = 0.2
    for row in range(1, ROWS + 1):
        sheet[f"A{row}"] = (row * 7 + edition) % 13
        sheet[f"B{row}"] = row * 37 % 101 + 0.5
        sheet[f"C{row}"] = f"A{row} * B{row} * (1 + T1)"
        sheet[f"D{row}"] = f"AVG(C{max(1, row - 6)}:C{row}) - C{row} / A{row}"
    sheet["T2"] = f"SUM(C1:D{ROWS}) + MAX(D1:D{ROWS}) - MIN(D1:D{ROWS})"
    for percent in range(15):
        sheet["T1"] = percent / 100
        total += sheet["T2"]
print(round(total, 2))
