"""Threads, and the commonest ways to keep them in step."""
# Lock, local, ThreadError, _get_ident and _start_new_thread are defined in Go.
import sys as _sys
from itertools import count as _count

_numbers, _active = _count(1), {}


class _Verbose(object):
    """The base of the classes here."""


class _RLock(_Verbose):
    def __init__(self):
        self.__block, self.__owner, self.__count = Lock(), None, 0

    def __repr__(self):
        owner = _active[self.__owner].name if self.__owner in _active else self.__owner
        return "<%s owner=%r count=%d>" % (type(self).__name__, owner, self.__count)

    def acquire(self, blocking=1):
        if self.__owner == _get_ident():
            self.__count += 1
            return 1
        taken = self.__block.acquire(blocking)
        if taken:
            self.__owner, self.__count = _get_ident(), 1
        return taken

    def release(self):
        if self.__owner != _get_ident():
            raise RuntimeError("cannot release un-acquired lock")
        self.__count -= 1
        if self.__count == 0:
            self.__owner = None
            self.__block.release()

    __enter__ = acquire

    def __exit__(self, *exc_info):
        self.release()


class _Event(_Verbose):
    def __init__(self):
        self.__flag, self.__waiting, self.__guard = False, [], Lock()

    def is_set(self):
        return self.__flag

    isSet = is_set

    def set(self):
        with self.__guard:
            self.__flag = True
            while self.__waiting:
                self.__waiting.pop(0).release()

    def clear(self):
        self.__flag = False

    def wait(self, timeout=None):
        turn = Lock()
        with self.__guard:
            if self.__flag:
                return True
            turn.acquire()
            self.__waiting.append(turn)
        turn.acquire(True, -1 if timeout is None else max(timeout, 0))
        return self.__flag


def RLock():
    """Return a lock that its owner may take again."""
    return _RLock()


def Event():
    """Return a flag that threads can wait for."""
    return _Event()


class Thread(_Verbose):
    """A thread that runs target, or the run method of a subclass."""

    __ident = __ended = None

    def __init__(self, group=None, target=None, name=None, args=(), kwargs=None, verbose=None):
        assert group is None, "group argument must be None for now"
        self.__call = target and (target, args, kwargs or {})
        self.__name = str(name or "Thread-%d" % next(_numbers))
        self.__daemonic = getattr(_active.get(_get_ident()), "daemon", False)
        self.__started, self.__ended = Event(), Event()

    def __repr__(self):
        state = "stopped" if self.__ended.is_set() else "started" if self.is_alive() else "initial"
        details = [state] + ["daemon"] * self.daemon + [str(self.ident)] * (self.ident is not None)
        return "<%s(%s, %s)>" % (type(self).__name__, self.name, " ".join(details))

    def start(self):
        if self.__ended is None:
            raise RuntimeError("thread.__init__() not called")
        if self.__started.is_set():
            raise RuntimeError("threads can only be started once")
        _start_new_thread(self.__live, ())
        self.__started.wait()

    def _begin(self):
        self.__ident = _get_ident()
        _active[self.__ident] = self
        self.__started.set()

    def _end(self):
        del _active[self.__ident]
        self.__ended.set()

    def __live(self):
        self._begin()
        try:
            self.run()
        except SystemExit:
            pass
        except:
            from traceback import format_exc

            _sys.stderr.write("Exception in thread %s:\n%s\n" % (self.name, format_exc()))
        finally:
            self._end()

    def run(self):
        call, self.__call = self.__call, None
        if call:
            call[0](*call[1], **call[2])

    def join(self, timeout=None):
        if not self.__started.is_set():
            raise RuntimeError("cannot join thread before it is started")
        if self is _active.get(_get_ident()):
            raise RuntimeError("cannot join current thread")
        self.__ended.wait(timeout)

    def is_alive(self):
        return self.__started.is_set() and not self.__ended.is_set()

    def getName(self):
        return self.__name

    def setName(self, name):
        self.__name = str(name)

    def isDaemon(self):
        return self.__daemonic

    def setDaemon(self, daemonic):
        if self.__started.is_set():
            raise RuntimeError("cannot set daemon status of active thread")
        self.__daemonic = daemonic

    isAlive = is_alive
    name, daemon = property(getName, setName), property(isDaemon, setDaemon)
    ident = property(lambda self: self.__ident)


class _MainThread(Thread):
    """The thread that imported this module."""


def current_thread():
    """Return the thread that is running."""
    return _active[_get_ident()]


def enumerate():
    """List the threads that are alive."""
    return _active.values()


def active_count():
    """Count them."""
    return len(_active)


def _shutdown():
    others = lambda: [t for t in enumerate() if not t.daemon and t is not current_thread()]
    while others():
        others()[0].join()


currentThread, activeCount = current_thread, active_count
_MainThread(name="MainThread")._begin()
