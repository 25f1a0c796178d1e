import ast
import copy

tree = ast.parse("class 类[T](B, metaclass=M):\n    x: int = -1.5\n    def f(self, *a, k=None): return f'{a!r:>{k}}', b'', ...")
print(ast.dump(tree, include_attributes=True))
print(ast.unparse(copy.deepcopy(tree)))
print(ast.Name.__mro__, ast.Name._fields, ast.arg._attributes, ast.Return().value)
print(ast.mod.__doc__, ast.boolop.__doc__, ast.keyword.__doc__, sep="\n")
print(ast.literal_eval("{'a': [1, 2j, (None, True)], 'b': {-3}}"))


class Double(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant((node.value, frozenset([2**70])))


print(eval(compile(ast.fix_missing_locations(Double().visit(ast.parse("[1, 'a']", mode="eval"))), "<tree>", "eval")))
load = ast.Load()
for body in (
    ast.Name("x", ast.Store()),
    ast.Name("None", load),
    ast.Name(1, load),
    ast.Name(ctx=load),
    ast.BoolOp(ast.And(), []),
    ast.Tuple([None], load),
    ast.Tuple((), load),
    ast.Constant([]),
    ast.Pass(),
    None,
):
    try:
        compile(ast.fix_missing_locations(ast.Expression(body)), "<tree>", "eval")
    except (TypeError, ValueError) as e:
        print(type(e).__name__, str(e).split("<")[0])
