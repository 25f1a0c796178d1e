"""Compiles each request on standard input and prints what CPython made of it, as JSON."""
import ast
import json
import math
import struct
import sys
import types
import warnings


def constant(value):
    match value:
        case types.CodeType():
            return "code"
        case tuple():
            return "(" + ",".join(map(constant, value)) + ")"
        case frozenset():
            return "{" + ",".join(sorted(map(constant, value))) + "}"
        case str():
            return "s" + value.encode("utf-8", "surrogatepass").hex()
        case bytes():
            return "b" + value.hex()
        case float():
            return "nan" if math.isnan(value) else "f" + struct.pack(">d", value).hex()
        case complex():
            return constant(value.real) + "+" + constant(value.imag)
        case int() if not isinstance(value, bool):
            return f"{value:x}"
    return repr(value)


def describe(code):
    return {
        "Header": " ".join(map(str, [
            code.co_name, code.co_qualname, code.co_firstlineno, code.co_flags, code.co_argcount,
            code.co_posonlyargcount, code.co_kwonlyargcount, code.co_stacksize,
            *(",".join(names) for names in (code.co_names, code.co_varnames, code.co_cellvars, code.co_freevars)),
        ])),
        "FirstLine": code.co_firstlineno,
        "Code": code.co_code.hex(),
        "LineTable": code.co_linetable.hex(),
        "ExceptionTable": code.co_exceptiontable.hex(),
        "Consts": " ".join(map(constant, code.co_consts)),
        "Inner": [describe(inner) for inner in code.co_consts if isinstance(inner, types.CodeType)],
    }


def answer(source, mode, optimize, top_level_await):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            ast.parse(source, mode=mode)
        except (SyntaxError, ValueError, MemoryError, RecursionError):
            return {"Unparsable": True}
        from_parser = len(caught)
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if top_level_await else 0
        try:
            result = {"Code": describe(compile(source, "<test>", mode, flags, True, optimize))}
        except SyntaxError as e:
            result = {"Error": f"{e.lineno}:{e.offset}-{e.end_lineno}:{e.end_offset} {e.msg}"}
        except SystemError:
            return {"Unparsable": True}
    return result | {"Warnings": [f"{w.lineno if w.filename == '<test>' else -1} {w.message}" for w in caught[2 * from_parser:]]}


for request in map(json.loads, sys.stdin):
    print(json.dumps(answer(request["Source"], request["Mode"], request["Optimize"], request["TopLevelAwait"])), flush=True)
