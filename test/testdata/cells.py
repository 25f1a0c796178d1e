"""Runs cells on real CPython: a JSON list of sources in, a JSON list of what each showed out."""
import ast
import contextlib
import io
import json
import sys
import types


def run(source, scope):
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "cell", "exec"), scope)
    if last:
        value = eval(compile(ast.Expression(last.value), "cell", "eval"), scope)
        if value is not None:
            print(repr(value))


def shown(source, scope):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        try:
            run(source, scope)
        except Exception as error:
            print(f"{type(error).__name__}: {error}")
    return out.getvalue()


tool, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
json.dump([shown(source, vars(sys.modules["__main__"])) for source in json.load(sys.stdin.buffer)], sys.stdout)
