"""Packages, relative and circular imports, namespace packages and reloading."""
import importlib
import pathlib
import sys
import tempfile
import zipfile

FILES = {
    "shop/__init__.py": "__all__ = ['cart']\nprint('running', __name__, __package__)",
    "shop/cart.py": "from . import prices\nfrom .prices import TAX",
    "shop/prices.py": "TAX = 20",
    "shop/beyond.py": "from ... import x",
    "shop/broken.py": "1 / 0",
    "hen.py": "import egg\nNAME = 1",
    "egg.py": "import hen\nhen.NAME",
    "swap.py": "import sys\nsys.modules[__name__] = 42",
    "spread/part.py": "WHERE = __name__",
    "模块.py": "\ufeff名字 = '中文'\r\n",
}


def attempt(statement):
    try:
        exec(statement, {"__name__": "lesson", "__package__": ""})
    except Exception as e:
        tb, files = e.__traceback__, []
        while tb := tb.tb_next:
            files.append(pathlib.Path(tb.tb_frame.f_code.co_filename).name)
        print(type(e).__name__, str(e).split(" (")[0], files)


with tempfile.TemporaryDirectory() as folder:
    root = pathlib.Path(folder)
    for name, text in FILES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(text.encode())
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True

    from shop import *
    import shop, swap, spread.part, 模块

    print(cart.TAX, swap, spread.part.WHERE, spread.__file__, 模块.名字)
    print(list(vars(shop)))
    spec = cart.__spec__
    print(spec.name, spec.parent, type(spec.loader).__name__, spec.origin == cart.__file__, spec.cached == cart.__cached__)
    print(sys.__spec__, [finder.__name__ for finder in sys.meta_path[-3:]])
    for statement in ["import shop.missing", "import shop.cart.item", "from shop import missing", "import shop.beyond",
                      "import shop.broken", "import hen", "from . import x", "import no_such_module"]:
        attempt(statement)
    print("shop.broken" in sys.modules, hasattr(shop, "broken"))
    sys.modules["blocked"] = None
    attempt("import blocked")

    with zipfile.ZipFile(root / "lessons.zip", "w") as archive:
        archive.writestr("zipped.py", "WHERE = type(__loader__).__name__")
    sys.path.insert(0, str(root / "lessons.zip"))
    import zipped

    print(zipped.WHERE)
    del sys.path[0]
    (root / "shop/prices.py").write_text("TAX = 7.5")
    print(importlib.reload(shop.prices).TAX, cart.TAX)


class Finder:
    def find_spec(self, name, path, target=None):
        print("asked for", name)
        if name == "invented":
            return importlib.machinery.ModuleSpec(name, self)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.answer = 42


import importlib.machinery

sys.meta_path.insert(0, Finder())
import invented, colorsys

print(invented.answer, colorsys.__name__)
