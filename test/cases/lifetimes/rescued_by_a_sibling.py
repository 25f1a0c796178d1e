"""A finaliser that keeps an object saves it, though another dead holder lets go of it later."""


class Precious:
    def __del__(self): print("precious ends")


class Rescuer:
    def __init__(self, held): self.held = held
    def __del__(self): saved.append(self.held)


def in_variables():
    precious = Precious()
    rescuer = Rescuer(precious)
    box = [precious]
    del precious


def in_a_list():
    precious = Precious()
    boxes = [[precious], Rescuer(precious)]
    del precious


saved = []
for drop in in_variables, in_a_list:
    drop()
    print("saved", len(saved))
    saved.clear()
