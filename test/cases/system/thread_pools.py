# What multiprocessing offers to the threads of one process.
import multiprocessing, threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.dummy import Pool
from multiprocessing.pool import ThreadPool
def attempt(f, *args):
    try: print(f(*args))
    except Exception as error: print(repr(error))
with Pool(3) as pool:
    print(pool.map(abs, range(-5, 0)), pool.starmap(pow, [(2, 3)]), list(pool.imap(str, [1, 2])))
    attempt(pool.apply_async(divmod, (1, 0)).get)
pool = ThreadPool(2)
result = pool.map_async(len, ["a", "bc"])
pool.close(), pool.join()
print(result.get())
lock, again, bounded = multiprocessing.Lock(), multiprocessing.RLock(), multiprocessing.BoundedSemaphore(2)
with lock, again, again, bounded:
    print(lock, again, bounded, lock.acquire(False), lock.acquire(timeout=0.001))
for each in lock, again, bounded: attempt(each.release)
attempt(multiprocessing.Semaphore, -1)
queue, done, got = multiprocessing.Queue(1), multiprocessing.Event(), []
def consume():
    got.extend(iter(queue.get, None))
    done.set()
threading.Thread(target=consume).start()
for item in 1, [2], "three", None: queue.put(item)
print(done.wait(), got)
