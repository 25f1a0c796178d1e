"""Which operations ask an operand for its length."""


class Numbers:
    def __iter__(self):
        print("iter", end=" ")
        return iter([1, 2])

    def __len__(self):
        print("len", end=" ")
        return 2


class Members(set):
    def __len__(self):
        print("len", end=" ")
        return super().__len__()

    def __contains__(self, item):
        print("contains", end=" ")
        return True


for use in bytes, bytearray, bytearray().extend, int.from_bytes:
    print(use(Numbers()))
for view in {0: 1}.keys(), {0: 1}.items():
    print(view.isdisjoint(Members([5, 6])), view.isdisjoint(Members([5])), view != Members([5]))
