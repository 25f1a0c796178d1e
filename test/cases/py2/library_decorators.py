# What decorators lean on: warnings, inspect, nested contexts and conditions.
import contextlib
import inspect
import Queue
import threading
import warnings


def old(a, b=2, *rest, **named):
    warnings.warn("old", DeprecationWarning, stacklevel=2)
    return inspect.formatargspec(*inspect.getargvalues(inspect.currentframe())[:3])


class Single(object):
    def __new__(cls, *args):
        return object.__new__(cls, *args)

    def __init__(self, x):
        self.caller = inspect.stack()[1][2:]


for action in None, "always", "default", "once", "ignore", "error":
    with warnings.catch_warnings(record=True) as log:
        globals().pop("__warningregistry__", None)
        if action:
            warnings.filterwarnings(action, "OLD|obj|uni")
        try:
            for _ in 1, 2:
                old(1)
                Single(1)
                old(1), "\xff" == u"a"
        except Warning as e:
            print repr(e),
    print action, [(w.category.__name__, str(w.message)[:9], w.lineno) for w in log]
print warnings.formatwarning("text", UserWarning, "file", 3, " line "), Single(1).caller
print old(1), inspect.formatargspec(*inspect.getargspec(old)), inspect.getcallargs(old, 1, z=3)
try:
    inspect.getcallargs(old)
except TypeError as e:
    print e


@contextlib.contextmanager
def tag(name):
    print "<%s>" % name,
    try:
        yield name
    except KeyError:
        print "caught",
    print "</%s>" % name,


with contextlib.nested(tag("a"), tag("b")) as names:
    print names,
    raise KeyError
print

jobs, done, changed, permits = Queue.Queue(1), [], threading.Condition(), threading.BoundedSemaphore(1)


def work():
    for job in iter(jobs.get, None):
        with changed, permits:
            done.append(job)
            changed.notify()
        jobs.task_done()


threading.Timer(0.001, work).start()
map(jobs.put, "abc")
with changed, changed:
    while len(done) < 3:
        changed.wait()
jobs.join(), jobs.put(None)
print done, changed, permits.acquire(), permits.acquire(0), permits.release()
for slip in changed.wait, changed.notify_all, permits.release:
    try:
        slip()
    except Exception as e:
        print repr(e)
