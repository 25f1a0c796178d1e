# Objects end on time in every round of an ordinary loop, beside a big library.
import asyncio, collections, contextlib, logging, os, tempfile, threading, unittest, weakref
ROUNDS = 400
log = []
class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): log.append(self.name)
def guarded(name):
    try: yield 1; yield 2
    finally: log.append(name)
def late_rounds(step):
    late = []
    for i in range(ROUNDS):
        log.clear()
        step(i)
        if log != [i]: late.append(i)
    print(step.__name__, late[:5])
    return step

@contextlib.contextmanager
def managed():
    try: yield
    finally: pass
for i in range(ROUNDS):
    with managed(): pass

lock = threading.Lock()
def locking():
    with lock: yield
held = 0
for i in range(ROUNDS):
    next(locking())
    held += lock.locked()
print("held", held)

@late_rounds
def broken_loop(i):
    for _ in guarded(i): break

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "notes")
    open(path, "w").close()
    with open(path) as reader:
        @late_rounds
        def unclosed_file(i):
            open(path, "a").write(str(i))
            log.append(int(reader.read() or -1))

for i in range(1100):  # too hot to be on time, but it must not wait for itself
    next(enumerate(locking()))
lock.acquire()

@late_rounds
def wrapped_generator(i):
    for _ in enumerate(guarded(i)): break

@late_rounds
def temporary(i): Noisy(i)

@late_rounds
def weak_callback(i):
    target = {i}
    ref = weakref.ref(target, lambda _: log.append(i))
    del target

@late_rounds
def in_an_exception(i):
    try: raise ValueError(Noisy(i))
    except ValueError: logging.getLogger("quiet").debug("ignored")

queue = collections.deque(Noisy(i) for i in range(ROUNDS))
@late_rounds
def from_a_queue(i): queue.popleft()

stack = []
for i in range(ROUNDS): stack.append([Noisy(ROUNDS - 1 - i)])
@late_rounds
def from_a_stack(i): stack.pop()

@late_rounds
def from_a_chain(i):
    global head
    if i == 0:
        head = None
        for n in reversed(range(ROUNDS)):
            node = Noisy(n); node.next, head = head, node
        del node
    head = head.next

# What only the library holds is alive, wherever it was put.
def cell():
    kept = None
    def put(value):
        nonlocal kept
        kept = value
    return put
os.put, os.spare, os.items = cell(), None, [None]
def in_defaults(value): os.getenv.__defaults__ = (value,)
places = [
    lambda value: setattr(os, "spare", value), lambda value: os.items.__setitem__(0, value), lambda value: os.put(value),
    lambda value: setattr(unittest.TestCase, "spare", value), lambda value: setattr(logging.root, "spare", value),
    lambda value: setattr(os.walk, "spare", value), in_defaults, lambda value: setattr(os.walk, "__doc__", [value]),
]
for number, put in enumerate(places):
    log.clear()
    for _ in range(4): Noisy("other")
    put(Noisy(number))
    for _ in range(4): Noisy("other")
    early = number in log
    put(None)
    print(number, early, log[-1])
