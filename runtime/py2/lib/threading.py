"""Threads, and the commonest ways to keep them in step."""
# Lock, local, ThreadError, _get_ident and _start_new_thread are defined in Go.
import sys as _sys
from itertools import count as _count

_numbers, _active = _count(1), {}


class _Verbose(object):
    """The base of the classes here."""


class _RLock(_Verbose):
    def __init__(self):
        # The owner's ident is listed once for each time that it has taken the lock.
        self.__gate, self.__holds = Lock(), []

    def __is_mine(self):
        return self.__holds[:1] == [_get_ident()]

    def __repr__(self):
        ident = next(iter(self.__holds), None)
        owner = getattr(_active.get(ident), "name", ident)
        return "<%s owner=%r count=%d>" % (type(self).__name__, owner, len(self.__holds))

    def acquire(self, blocking=1):
        verdict = int(self.__is_mine()) or self.__gate.acquire(blocking)
        if verdict:
            self.__holds.append(_get_ident())
        return verdict

    def release(self):
        if not self.__is_mine():
            raise RuntimeError("cannot release un-acquired lock")
        self.__holds.pop()
        if not self.__holds:
            self.__gate.release()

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
        with self.__guard:
            if turn in self.__waiting:
                self.__waiting.remove(turn)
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

    def __require_init(self, error=RuntimeError, subject="Thread"):
        if self.__ended is None:
            raise error(subject + ".__init__() not called")

    def __repr__(self):
        self.__require_init(AssertionError)
        state = "stopped" if self.__ended.is_set() else "started" if self.is_alive() else "initial"
        details = [state] + ["daemon"] * self.daemon + [str(self.ident)] * (self.ident is not None)
        return "<%s(%s, %s)>" % (type(self).__name__, self.name, " ".join(details))

    def start(self):
        self.__require_init(subject="thread")
        if self.__started.is_set():
            raise RuntimeError("threads can only be started once")
        _start_new_thread(self.__live, ())
        self.__started.wait()

    def __begin(self):
        self.__ident = _get_ident()
        _active[self.__ident] = self
        self.__started.set()

    def __live(self):
        self.__begin()
        try:
            self.run()
        except SystemExit:
            pass
        except:
            from traceback import format_exc

            _sys.stderr.write("Exception in thread %s:\n%s\n" % (self.name, format_exc()))
        finally:
            del _active[self.__ident]
            self.__ended.set()

    def run(self):
        call, self.__call = self.__call, None
        if call:
            call[0](*call[1], **call[2])

    def join(self, timeout=None):
        self.__require_init()
        if not self.__started.is_set():
            raise RuntimeError("cannot join thread before it is started")
        if self is _active.get(_get_ident()):
            raise RuntimeError("cannot join current thread")
        self.__ended.wait(timeout)

    def is_alive(self):
        self.__require_init(AssertionError)
        return self.__started.is_set() and not self.__ended.is_set()

    def getName(self):
        self.__require_init(AssertionError)
        return self.__name

    def setName(self, name):
        self.__require_init(AssertionError)
        self.__name = str(name)

    def isDaemon(self):
        self.__require_init(AssertionError)
        return self.__daemonic

    def setDaemon(self, daemonic):
        self.__require_init()
        if self.__started.is_set():
            raise RuntimeError("cannot set daemon status of active thread")
        self.__daemonic = daemonic

    @property
    def ident(self):
        self.__require_init(AssertionError)
        return self.__ident

    isAlive = is_alive
    name, daemon = property(getName, setName), property(isDaemon, setDaemon)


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
_MainThread(name="MainThread")._Thread__begin()
