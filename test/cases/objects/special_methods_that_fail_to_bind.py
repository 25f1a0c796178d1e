"""Where a special method is a descriptor that raises or gives None, some operations take it to be absent."""
import re


def failing(self):
    raise KeyError("while binding")


def awaiting(x):
    async def body():
        await x
    body().send(None)


def show(label, operation, namespace):
    try:
        outcome = str(operation(type("C", (), namespace)()))
    except Exception as error:
        outcome = repr(error)
    print(label, re.sub("0x[0-9a-f]+", "ADDRESS", outcome))


OPERATIONS = {
    "__repr__": repr, "__str__": str, "__hash__": hash, "__iter__": list, "__len__": len, "__bool__": bool,
    "__aiter__": aiter, "__anext__": anext, "__await__": awaiting, "__reversed__": reversed, "__index__": bin,
    "__contains__": lambda x: 1 in x, "__eq__": lambda x: x == 1, "__add__": lambda x: x + 1,
}
for name, operation in OPERATIONS.items():
    show(name, operation, {name: property(failing)})

for name in "__repr__", "__hash__", "__iter__", "__contains__":
    show(name, OPERATIONS[name], {name: property(lambda self: None)})

for method in property(failing), property(lambda self: None), None, staticmethod(lambda: iter("own")):
    show("with __getitem__", list, {"__iter__": method, "__getitem__": lambda self, at: "ab"[at]})
