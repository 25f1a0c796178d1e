import abc
from collections.abc import Mapping, Sequence

class Registry(type):
    count = 0
    def __new__(meta, name, bases, namespace):
        Registry.count += 1
        return super().__new__(meta, name, bases, namespace)

class Model(metaclass=Registry):
    def __init_subclass__(cls, **options):
        super().__init_subclass__(**options)

class Mixin:
    def __repr__(self):
        return type(self).__name__

class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

class Square(Shape):
    def area(self):
        return 1

def make(n):
    class Row(Mixin, Model):
        size = n
        def get(self):
            return self.size
    return Row

print(sum(make(n)().get() for n in range(15_000)), Registry.count)
things = [Square(), [], {}, "text", 3]
print(sum(isinstance(t, k) for _ in range(40_000) for t in things for k in (Shape, Mapping, Sequence)))
