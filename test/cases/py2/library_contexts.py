# coding: utf-8
import sys
import threading
import traceback
from contextlib import closing, contextmanager


@contextmanager
def tag(name, catches=()):
    "文档"
    print "<%s>" % name
    try:
        yield name
    except catches as e:
        print "caught", repr(e)
    finally:
        print "</%s>" % name


with tag("a") as a, tag("b", KeyError):
    {}[a]
print tag.__name__, tag.__doc__, type(tag("c"))
for error in ValueError, StopIteration:
    try:
        with tag("d"):
            raise error("错")
    except error as e:
        print repr(e)
for items in "", "ab":
    try:
        with contextmanager(lambda: (item for item in items))():
            pass
    except RuntimeError as e:
        print e


class Door:
    def close(self): print "closed"

with closing(Door()) as door:
    print door.__class__.__name__


def fail():
    raise ValueError("值")  # 注释

try:
    fail()
except ValueError:
    print [entry[1:] for entry in traceback.extract_tb(sys.exc_info()[2])]
    print [line for line in traceback.format_exc().split("\n") if "File" not in line]
    traceback.print_exception(sys.exc_type, sys.exc_value, None, file=sys.stdout)
print (lambda: traceback.extract_stack(limit=1))()[0][1:3]
for e in KeyError(), KeyError("k"), ValueError(u"值"), SyntaxError("bad", ("f.py", 1, 5, "  a b\n")):
    print traceback.format_exception_only(type(e), e)


class Single(object):
    lock, made = threading.Lock(), None

    def __new__(cls):
        with cls.lock:
            cls.made = cls.made or object.__new__(cls)
        return cls.made


class Worker(threading.Thread):
    def run(self):
        go.wait()
        seen.append((self.name, threading.current_thread() is self, Single(), vars(own)))


go, own, seen = threading.Event(), threading.local(), []
own.name = "main"
workers = [Worker(), Worker(name="工人"), threading.Thread(target=seen.extend, args=[()])]
print workers, Worker.__mro__, go.wait(0.001), type(own), type(Single.lock)
for worker in workers:
    worker.start()
print workers[0].is_alive(), threading.currentThread().getName()
go.set()
for worker in workers:
    worker.join()
print sorted(s[:2] + s[3:] for s in seen), len({s[2] for s in seen}), threading.active_count(), workers[0].is_alive()
again = threading.RLock()
with again, again:
    print again
for misuse in workers[0].start, Worker().join, again.release, Single.lock.release:
    try:
        misuse()
    except Exception as e:
        print type(e).__name__, e
