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

    def _depth(self):
        """Count the times that this thread holds the lock."""
        return len(self.__holds) if self.__holds[:1] == [_get_ident()] else 0

    def __repr__(self):
        ident = next(iter(self.__holds), None)
        owner = getattr(_active.get(ident), "name", ident)
        return "<%s owner=%r count=%d>" % (type(self).__name__, owner, len(self.__holds))

    def acquire(self, blocking=1):
        verdict = min(self._depth(), 1) or self.__gate.acquire(blocking)
        if verdict:
            self.__holds.append(_get_ident())
        return verdict

    def release(self):
        if not self._depth():
            raise RuntimeError("cannot release un-acquired lock")
        self.__holds.pop()
        if not self.__holds:
            self.__gate.release()

    __enter__ = acquire

    def __exit__(self, *exc_info):
        self.release()


class _Condition(_Verbose):
    def __init__(self, lock=None):
        self.__lock, self.__waiting = RLock() if lock is None else lock, []
        self.acquire, self.release = self.__lock.acquire, self.__lock.release

    def __repr__(self):
        return "<Condition(%s, %d)>" % (self.__lock, len(self.__waiting))

    def __enter__(self):
        return self.__lock.__enter__()

    def __exit__(self, *exc_info):
        return self.__lock.__exit__(*exc_info)

    def __depth(self, verb):
        """Count the times that the lock is held, which must be at least once."""
        depth = self.__lock._depth() if isinstance(self.__lock, _RLock) else self.__lock.locked()
        if not depth:
            raise RuntimeError("cannot %s on un-acquired lock" % verb)
        return depth

    def wait(self, timeout=None):
        depth, turn = self.__depth("wait"), Lock()
        turn.acquire()
        self.__waiting.append(turn)
        for _ in range(depth):
            self.release()
        try:
            turn.acquire(True, -1 if timeout is None else max(timeout, 0))
        finally:
            for _ in range(depth):
                self.acquire()
            if turn in self.__waiting:
                self.__waiting.remove(turn)

    def notify(self, n=1):
        self.__depth("notify")
        for _ in self.__waiting[:n]:
            self.__waiting.pop(0).release()

    def notifyAll(self):
        self.notify(len(self.__waiting))

    notify_all = notifyAll


class _Semaphore(_Verbose):
    _most = None

    def __init__(self, value=1):
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self.__value, self.__changed = value, Condition(Lock())

    def acquire(self, blocking=1):
        with self.__changed:
            while blocking and self.__value == 0:
                self.__changed.wait()
            taken = self.__value > 0
            self.__value -= taken
            return taken

    def release(self):
        with self.__changed:
            if self.__value == self._most:
                raise ValueError("Semaphore released too many times")
            self.__value += 1
            self.__changed.notify()

    __enter__ = acquire

    def __exit__(self, *exc_info):
        self.release()


class _BoundedSemaphore(_Semaphore):
    def __init__(self, value=1):
        _Semaphore.__init__(self, value)
        self._most = value


class _Event(_Verbose):
    def __init__(self):
        self.__flag, self.__changed = False, Condition(Lock())

    def is_set(self):
        return self.__flag

    isSet = is_set

    def set(self):
        with self.__changed:
            self.__flag = True
            self.__changed.notify_all()

    def clear(self):
        self.__flag = False

    def wait(self, timeout=None):
        with self.__changed:
            if not self.__flag:
                self.__changed.wait(timeout)
            return self.__flag


def Condition(lock=None):
    """Return a lock on which threads can wait until they are notified."""
    return _Condition(lock)


def Semaphore(value=1):
    """Return a count of permits, for which threads wait when there are none."""
    return _Semaphore(value)


def BoundedSemaphore(value=1):
    """Return a semaphore that cannot rise above its first value."""
    return _BoundedSemaphore(value)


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


class _Timer(Thread):
    def __init__(self, interval, function, args=(), kwargs={}):
        Thread.__init__(self)
        self.interval, self.function, self.args, self.kwargs = interval, function, args, kwargs
        self.finished = Event()

    def cancel(self):
        self.finished.set()

    def run(self):
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
            self.finished.set()


def Timer(*args, **kwargs):
    """Return a thread that calls a function after some seconds, unless it is cancelled."""
    return _Timer(*args, **kwargs)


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
