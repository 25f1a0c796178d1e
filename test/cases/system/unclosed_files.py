import importlib
import io
import json
import os
import pathlib
import pickle
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "data")
    sys.path.insert(0, folder)
    kept = open(os.path.join(folder, "kept"), "w")
    kept.write("still in the buffer")
    for i in range(12):
        json.dump({"round": i}, open(path, "w"))
        print(json.load(open(path)))
        pickle.dump([0] * i, open(path, "wb"))
        print(os.path.getsize(path))
        open(path, "w").write("a long first text")
        open(path, "w").write("short")
        print(i, file=open(path, "a"))
        print(pathlib.Path(path).read_text(), end="")
        open(os.path.join(folder, f"plugin{i}.py"), "w").write(f"number = {i}")
        importlib.invalidate_caches()
        print(importlib.import_module(f"plugin{i}").number)
    def hot(opener, text, look):
        opener(path, "w").write(text)
        return list(map(lambda p: look(p), [path]))
    for _ in range(1200): hot(lambda *_: io.StringIO(), "", len)
    print([hot(open, "x" * n, os.path.getsize) for n in range(1, 4)])
    open(path, "w").write("for a child")
    print(subprocess.run(["cat", path], capture_output=True).stdout)
    print(os.path.getsize(kept.name), kept.closed)
    kept.close()
