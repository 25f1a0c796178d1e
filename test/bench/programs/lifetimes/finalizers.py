class T:
    def __del__(self): pass
class P: pass
live = [P() for _ in range(1_000_000)]
def main():
    for i in range(1_000_000): T()
main()
