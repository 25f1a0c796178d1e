"""How the modules here refuse what they lack."""


def refuse(what):
    raise NotImplementedError("obtype does not support %s in Python 2.7" % what)


def lacking(names):
    """Return a decorator that gives a class methods which only refuse."""

    def decorate(cls):
        for name in names.split():
            setattr(cls, name, _refusal(cls.__name__ + "." + name))
        return cls

    return decorate


def _refusal(what):
    return lambda *args, **keywords: refuse(what)
