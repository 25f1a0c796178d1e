from dataclasses import dataclass

@dataclass
class Number: value: int
@dataclass
class Name: text: str
@dataclass
class Operation:
    symbol: str
    left: object
    right: object

def build(depth):
    if depth < 2:
        return Number(depth + 2) if depth else Name("x")
    return Operation("+*-"[depth % 3], build(depth - 1), build(depth - 2))

def evaluate(node, names):
    match node:
        case Number(value): return value
        case Name(text): return names[text]
        case Operation("+", a, b): return (evaluate(a, names) + evaluate(b, names)) % 10007
        case Operation("*", a, b): return evaluate(a, names) * evaluate(b, names) % 10007
        case Operation(_, a, b): return evaluate(a, names) - evaluate(b, names)

class Counter:
    def visit(self, node): return getattr(self, "visit_" + type(node).__name__)(node)
    def visit_Number(self, node): return 1
    def visit_Name(self, node): return 1
    def visit_Operation(self, node): return self.visit(node.left) + self.visit(node.right)

tree = build(18)
print([evaluate(tree, {"x": x}) + Counter().visit(tree) for x in range(25)])
