class Shape:
    def __init__(self, name):
        self.name = name

    def __cmp__(self, other):
        return cmp(self.area(), other.area())


class Square(Shape):
    def __init__(self, side):
        Shape.__init__(self, "square")
        self.side = side

    def area(self):
        return self.side * self.side


class Triangle(Shape):
    def __init__(self, base, height):
        Shape.__init__(self, "triangle")
        self.base, self.height = base, height

    def area(self):
        return self.base * self.height / 2


total = 0
for round in xrange(600):
    shapes = [Square(i * round % 17) if i % 2 else Triangle(i, round % 13) for i in range(60)]
    shapes.sort()
    total += shapes[30].area()
print total
