# The line of an error is the furthest that its statement has reached.
import sys


def fail(*args): raise ValueError


class Manager(object):
    def __enter__(self): pass
    def __exit__(self, *details): fail()
    method = fail


for source in [
    "x = [1,\n fail(1,\n 2,\n 3),\n 4]",
    "class B(object,\n Manager):\n x = 1\n y = 2",
    "print '%s' % (1,\n 2,\n 3)",
    "Manager().method(1,\n 2\n)",
    "with Manager():\n x = 1\n pass",
    "@fail\ndef f():\n pass",
    "@fail\n@id\ndef f():\n pass",
    "fail('''a\nb\n''')",
    "items = [1]\nwhile items[0]:\n items.pop()\n x = 1",
    "for x in (fail() if i else i for i in (0, 1)):\n y = 1\n z = 2",
    "a, b = (1,\n 2,\n 3)",
    "try:\n fail()\nfinally:\n x = 1",
    "try:\n fail()\nexcept KeyError:\n x = 1\nexcept missing:\n pass",
    "if 0:\n pass\nelif (1 +\n None):\n pass",
    "assert 0, (\n 'why')",
    "raise ValueError(1,\n 2)",
    "x = [i for i in (1, 2)\n if fail(i)]",
    "(fail\n .missing\n .more)",
]:
    try:
        exec source
    except Exception:
        print repr(source), sys.exc_info()[2].tb_next.tb_lineno
