# A generator's variables end before what it returns, even if an exception has been caught in it.
class Named:
    def __init__(self, name): self.name = name
    def __del__(self): print(self.name, end=" ")


def plain(argument):
    local = Named("local")
    return Named("result")
    yield


def catching(argument):
    try:
        raise KeyError
    except KeyError as error:
        local = Named("local")
    return Named("result")
    yield


for function in plain, catching:
    generator = function(Named("argument"))
    next(generator, None)
    print()
