"""Threads take turns, wait for each other, and keep their own state."""
import concurrent.futures
import contextvars
import queue
import threading

lock, total = threading.Lock(), 0


def count():
    global total
    for _ in range(2000):
        with lock:
            total += 1


threads = [threading.Thread(target=count) for _ in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(total, threading.active_count(), lock.acquire(timeout=0.01), lock.acquire(timeout=0.01))

# A thread that never waits must still let this one run.
done = False


def spin():
    while not done:
        pass


spinner = threading.Thread(target=spin)
spinner.start()
done = True
spinner.join()


class Settings(threading.local):
    def __init__(self, colour):
        self.colour = colour


settings, user = Settings("red"), contextvars.ContextVar("user", default="nobody")
settings.colour = "blue"
token = user.set("ada")
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    print(pool.submit(lambda: (vars(settings), user.get())).result(), vars(settings))
    print(pool.submit(contextvars.copy_context().run, user.get).result(), list(pool.map(abs, [-1, -2, -3])))
user.reset(token)
print(user.get(), token.old_value)

failures = queue.Queue()
threading.excepthook = lambda args: failures.put((args.thread.name, args.exc_value))
threading.Thread(target=lambda: {}["key"], name="worker").start()
print(failures.get())
threading.Timer(0.01, print, ["the program waits for its threads"]).start()

# Script only: it ends by waiting for its threads.
