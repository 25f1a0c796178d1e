# Script only: what is left is finalised when the program ends.
class T:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)
first, second = T("first"), T("second")
print("end")
