class Duck:
    """A bird."""

    def quack(self, times=1):
        """Make a noise."""

    __slots__ = ()


help(Duck.quack)
