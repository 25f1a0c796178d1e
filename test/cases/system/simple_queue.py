import queue, threading
def attempt(f):
    try: return f()
    except Exception as e: return f"{type(e).__module__}.{e!r}"
q = queue.SimpleQueue()
print(type(q), queue.SimpleQueue[int], q.empty(), q.put(1), q.put_nowait(item=2), q.qsize(), q.get(), q.get_nowait())
for f in [q.get_nowait, lambda: q.get(False), lambda: q.get(timeout=0.01), lambda: q.get(timeout=-1), lambda: q.get(timeout="1"), q.put,
          lambda: queue.SimpleQueue(1), lambda: queue.Queue().get(False)]:
    print(attempt(f))
results = queue.SimpleQueue()
def square():
    while (n := q.get()) is not None: results.put(n * n)
workers = [threading.Thread(target=square) for _ in range(4)]
for worker in workers: worker.start()
for n in [*range(500), *[None] * 4]: q.put(n)
print(sum(results.get() for _ in range(500)))
for worker in workers: worker.join()
print(q.empty(), results.empty())
