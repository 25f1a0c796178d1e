class Registered(type):
    classes = {}

    def __init__(cls, name, bases, namespace):
        super(Registered, cls).__init__(name, bases, namespace)
        Registered.classes[name.lower()] = cls


class Command(object):
    __metaclass__ = Registered

    def __init__(self, amount=1):
        self.amount = amount


class Add(Command):
    def run(self, value):
        return value + self.amount


class Scale(Command):
    def run(self, value):
        return value * self.amount % 10007


def main():
    value, counts = 1, {}
    for i in xrange(250000):
        name, amount = ("%s %d" % ("add" if i % 3 else "scale", i % 9 + 1)).split()
        value = Registered.classes[name](amount=int(amount)).run(value)
        counts[name] = counts.get(name, 0) + 1
    print value, counts


main()
