"""A caller pops its arguments from the last, after the callee's variables and before an assignment."""


class Noisy(object):
    def __init__(self, name): self.name = name
    def __del__(self): print self.name,


def takes(first, second):
    result, variable = Noisy("result"), Noisy("variable")
    return result


def assigns():
    target = Noisy("replaced")
    target = takes(Noisy("first"), Noisy("second"))
    print "|",


takes(Noisy("first"), Noisy("second"))
print
assigns()
print
