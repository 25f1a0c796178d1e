# Script only: the wording depends on the depth at which the recursion starts.
class New(object):
    def __init__(self, deep=False):
        if deep:
            New(True)
    def __getitem__(self, i): return self[i]
    def __repr__(self): return repr(self)
    def __call__(self): return self()
    def __getattr__(self, name): return self.missing
    def __setattr__(self, name, v): self.name = v
    def method(self): return self.method()
    @property
    def loop(self): return self.loop

class Old:
    def __getattr__(self, name): return self.missing
    def __setattr__(self, name, v): self.name = v

ring, twin = [], []
ring.append(ring)
twin.append(twin)
for source in "New(True); New()[0]; repr(New()); New()(); New().x; New().x = 1; New().method(); New().loop; Old().x; Old().x = 1; ring == twin".split("; "):
    def attempt():
        exec source
    try:
        attempt()
    except RuntimeError as e:
        print source, "->", e
