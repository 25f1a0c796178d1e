# Script only: it is about how a program ends.
class Person(object):
    population = 0

    def __init__(self, name):
        self.name = name

    def __del__(self):
        print self.name, "says bye to", Person


class Classic:
    def __del__(self):
        print "classic"


swaroop, kalam, wolf = Person("Swaroop"), Person("Kalam"), Person("wolf")
_private, old = Person("private"), Classic()
pair = [Person("first"), Person("second")]
Person.kept = Person("kept by its class")
print "the end",
