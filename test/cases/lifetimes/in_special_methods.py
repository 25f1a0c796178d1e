# An object ends on time inside the special method, or the generator, that lets it go.
import contextlib
class Noisy:
    def __del__(self): print("ended", end=" ")
held = []
def drop(where):
    held.clear()
    print("in", where)
class Descriptor:
    def __set__(self, obj, value): drop("__set__")
    def __delete__(self, obj): drop("__delete__")
class Subject:
    described = Descriptor()
    managed = property(None, lambda self, value: drop("setter"), lambda self: drop("deleter"))
    def __getitem__(self, key): drop("__getitem__")
    def __setitem__(self, key, value): drop("__setitem__")
    def __delitem__(self, key): drop("__delitem__")
    def __getattr__(self, name): drop("__getattr__")
    def __call__(self, *args, **named): drop("__call__")
    def __enter__(self):
        drop("__enter__"); held.append(Noisy())
    def __exit__(self, *error):
        drop("__exit__")
        return True
    def __iter__(self): return self
    def __next__(self):
        drop("__next__")
        raise StopIteration
class Guarded:
    def __setattr__(self, name, value): drop("__setattr__")
    def __delattr__(self, name): drop("__delattr__")
def generator():
    drop("generator")
    own = Noisy()
    yield
    own = None
    print("in generator again")
s, g = Subject(), Guarded()
for statement in """s[0]; s[0] = 1; del s[0]; s.missing; s.described = 1; del s.described; s.managed = 1; del s.managed; g.x = 1; del g.x
s(); s(1, k=2); s(*[1]); s(**{}); with s: pass; with s: 1 / 0; for _ in s: pass; next(s, 0); list(s); list(generator()); tuple(generator())
with contextlib.contextmanager(generator)(): pass""".replace("\n", "; ").split("; "):
    held.append(Noisy())
    exec(statement)
it = generator(); it.send(None); next(it, 0)
