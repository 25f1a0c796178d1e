"""Prints, as a JSON list, the strings and doctests in the given files that are Python themselves."""
import ast
import doctest
import json
import sys
import textwrap
import warnings

warnings.simplefilter("ignore")
found = set()
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        tree = ast.parse(file.read())
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and not node.value.isidentifier():
            try:
                sources = [example.source for example in doctest.DocTestParser().get_examples(node.value)]
            except ValueError:
                sources = []
            for source in sources or [textwrap.dedent(node.value)]:
                try:
                    ast.parse(source)
                except (SyntaxError, ValueError, MemoryError, RecursionError):
                    continue
                found.add(source)
json.dump(sorted(found), sys.stdout)
