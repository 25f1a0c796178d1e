import enum

class Kind(enum.Enum):
    NUMBER = 1
    WORD = 2
    MARK = 3

class Lexer:
    def __init__(self, text):
        self.text, self.at = text, 0

    def __iter__(self):
        return self

    def take(self, test):
        start = self.at
        while self.at < len(self.text) and test(self.text[self.at]):
            self.at += 1
        return self.text[start:self.at]

    def __next__(self):
        self.take(str.isspace)
        if self.at == len(self.text):
            raise StopIteration
        char = self.text[self.at]
        if char.isdigit():
            return Kind.NUMBER, int(self.take(str.isdigit))
        if char.isalpha():
            return Kind.WORD, self.take(str.isalnum)
        self.at += 1
        return Kind.MARK, char

totals = dict.fromkeys(Kind, 0)
for kind, value in Lexer("total = price * 12 + shipping(weight, 350) - coupon7\n" * 20_000):
    totals[kind] += 1
print(totals)
