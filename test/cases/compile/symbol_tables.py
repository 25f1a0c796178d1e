import symtable

SOURCE = """
import a.b
class C[T: int](Base):
    x: int = 1
    def m(self, __p, *rest):
        global g
        g = [y := i for i in rest if (lambda: i)()]
        def inner():
            nonlocal y
            return super(), x, T, (j for j in __p)
    type A = x
"""


def show(table, indent=""):
    print(indent, table.get_type(), table.get_name(), table.get_lineno(), table.is_nested(), sorted(table._table.symbols.items()))
    for child in table.get_children():
        show(child, indent + "  ")


show(symtable.symtable(SOURCE, "<source>", "exec"))
try:
    symtable.symtable("def f(x):\n global x", b"name", "exec")
except SyntaxError as error:
    print(error.args)
