class Vector:
    __slots__ = ("_x", "_y")
    def __init__(self, x, y):
        self._x, self._y = x, y
    @property
    def x(self):
        return self._x
    @property
    def y(self):
        return self._y
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)
    def __mul__(self, k):
        return Vector(self.x * k, self.y * k)
    def __eq__(self, other):
        return isinstance(other, Vector) and self.x == other.x and self.y == other.y
    def __getitem__(self, i):
        return (self._x, self._y)[i]
    def __len__(self):
        return 2

class Positive:
    def __set_name__(self, owner, name):
        self.name = "_" + name
    def __get__(self, obj, owner=None):
        return getattr(obj, self.name)
    def __set__(self, obj, value):
        if value < 0:
            raise ValueError(value)
        setattr(obj, self.name, value)

class Account:
    balance = Positive()

def main():
    position, step, account, same = Vector(0, 0), Vector(1, 2), Account(), 0
    account.balance = 0
    for i in range(300_000):
        position = position + step * 2
        same += position == step
        account.balance += position[0] % 3 + len(position)
    print(position.x, position.y, same, account.balance)

main()
