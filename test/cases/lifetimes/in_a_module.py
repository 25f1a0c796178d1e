"""Objects end on time in a module that is being imported, or run by name."""
import pathlib
import runpy
import sys
import tempfile

LESSON = """
import weakref

class Item:
    pass

item = Item()
table = weakref.WeakValueDictionary(key=item)
ref = weakref.ref(item, lambda _: print("gone from", __name__))
del item
print(ref(), len(table), id(Item()) == id(Item()))
"""

with tempfile.TemporaryDirectory() as folder:
    pathlib.Path(folder, "weak_lesson.py").write_text(LESSON)
    sys.path.insert(0, folder)
    runpy.run_module("weak_lesson", run_name="__main__")
    import weak_lesson
