import weakref
class P: pass
live = [P() for _ in range(1_000_000)]
def main():
    for i in range(1_000_000):
        p = P(); r = weakref.ref(p)
main()
