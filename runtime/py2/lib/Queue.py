"""Queues that threads can share."""
import heapq as _heapq
import threading as _threading
from collections import deque as _deque
from time import time as _time

__all__ = ["Empty", "Full", "Queue", "PriorityQueue", "LifoQueue"]


class Empty(Exception):
    """There was nothing to get."""


class Full(Exception):
    """There was no room to put."""


def _await(condition, is_ready, block, timeout, failure):
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    deadline = None if timeout is None else _time() + timeout
    while not is_ready():
        if not block or deadline is not None and _time() >= deadline:
            raise failure
        condition.wait(deadline and deadline - _time())


class Queue:
    """First in, first out. A subclass changes that through _init, _qsize, _put and _get."""

    def __init__(self, maxsize=0):
        self.maxsize, self.unfinished_tasks, self.mutex = maxsize, 0, _threading.Lock()
        self._init(maxsize)
        conditions = map(_threading.Condition, [self.mutex] * 3)
        self.not_empty, self.not_full, self.all_tasks_done = conditions

    def qsize(self):
        with self.mutex:
            return self._qsize()

    def empty(self):
        return self.qsize() == 0

    def full(self):
        return 0 < self.maxsize == self.qsize()

    def put(self, item, block=True, timeout=None):
        with self.mutex:
            if self.maxsize > 0:
                _await(self.not_full, lambda: self._qsize() != self.maxsize, block, timeout, Full)
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty.notify()

    def get(self, block=True, timeout=None):
        with self.mutex:
            _await(self.not_empty, self._qsize, block, timeout, Empty)
            self.not_full.notify()
            return self._get()

    def put_nowait(self, item):
        return self.put(item, False)

    def get_nowait(self):
        return self.get(False)

    def task_done(self):
        with self.mutex:
            if self.unfinished_tasks == 0:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            if self.unfinished_tasks == 0:
                self.all_tasks_done.notify_all()

    def join(self):
        with self.mutex:
            while self.unfinished_tasks:
                self.all_tasks_done.wait()

    def _init(self, maxsize):
        self.queue = _deque()

    def _qsize(self):
        return len(self.queue)

    def _put(self, item):
        self.queue.append(item)

    def _get(self):
        return self.queue.popleft()


class LifoQueue(Queue):
    """Last in, first out."""

    def _init(self, maxsize):
        self.queue = []

    def _get(self):
        return self.queue.pop()


class PriorityQueue(Queue):
    """Least first."""

    def _init(self, maxsize):
        self.queue = []

    def _put(self, item):
        _heapq.heappush(self.queue, item)

    def _get(self):
        return _heapq.heappop(self.queue)
