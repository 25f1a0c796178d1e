"""os, pathlib and shutil on a temporary folder."""
import os
import pathlib
import shutil
import stat
import tempfile


def attempt(f, *args):
    try:
        f(*args)
    except (OSError, TypeError, ValueError) as e:
        print(type(e).__name__, e)


start = os.getcwd()
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.makedirs("课/one")
    pathlib.Path("课/one/a.txt").write_text("中文", encoding="utf-8")
    shutil.copytree("课", "copy")
    os.replace("copy/one/a.txt", "copy/b.txt")
    os.utime("copy/b.txt", ns=(10**18, 1_500_000_000_250_000_000))
    info = os.stat("copy/b.txt")
    print(info.st_size, info.st_mtime, info.st_mtime_ns, info[stat.ST_MTIME], stat.S_ISREG(info.st_mode))
    print(sorted(path.as_posix() for path in pathlib.Path().rglob("*")), sorted(os.listdir(b"copy")))
    print(sorted((entry.name, entry.is_dir(), entry.is_file()) for entry in os.scandir("copy")))
    attempt(os.stat, "missing")
    attempt(os.mkdir, "copy")
    attempt(os.rename, "missing", "other")
    attempt(os.stat, None)
    attempt(os.mkdir, "a\0b")
    attempt(os.close, 999)
    descriptor = os.open("raw", os.O_RDWR | os.O_CREAT)
    print(os.write(descriptor, b"abcdef"), os.lseek(descriptor, 2, os.SEEK_SET), os.read(descriptor, 3))
    os.close(descriptor)
    os.chdir(start)
print(os.path.exists(folder))
