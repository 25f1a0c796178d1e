"""Read a JSON list of programs; write what CPython makes of each, as describe in oracle_test.go does."""

import ast
import json
import struct
import sys
import warnings

RENAMED = {"Expr": "ExprStmt"}


def dump(node, out):
    if isinstance(node, list):
        out.append("[")
        for item in node:
            dump(item, out)
        out.append("]")
    elif isinstance(node, ast.AST):
        name = type(node).__name__
        out.append(RENAMED.get(name, name).replace("_", "").lower())
        if node._attributes:
            out.append(
                f"@{node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}"
            )
        for field in node._fields:
            value = getattr(node, field)
            if field == "value" and name in ("Constant", "MatchSingleton"):
                out.append(constant(value))
            else:
                dump(value, out)
    else:
        out.append("-" if node is None or node == "" else str(node))


def constant(value):
    if isinstance(value, str):
        return "s" + value.encode("utf-8", "surrogatepass").hex()
    if isinstance(value, bytes):
        return "b" + value.hex()
    if isinstance(value, complex):
        return "j" + constant(value.imag)
    if isinstance(value, float):
        return struct.pack(">d", value).hex()
    return f"{value:x}" if type(value) is int else str(value).lower()


def describe(Source, Mode, Flags):
    out = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            dump(compile(Source, "<test>", Mode, ast.PyCF_ONLY_AST | Flags), out)
        except SyntaxError as e:
            return f"{type(e).__name__}: {e.msg} @{e.lineno}:{e.offset}-{e.end_lineno}:{e.end_offset}"
        except (ValueError, MemoryError, RecursionError):
            return ""
    return " ".join(out + sorted({f"warning {w.lineno} {w.message}" for w in caught}))


json.dump([describe(**program) for program in json.load(sys.stdin)], sys.stdout)
