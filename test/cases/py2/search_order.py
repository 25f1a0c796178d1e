class Named(object):
    def __init__(self, name): self.name = name
    def __eq__(self, other):
        print self.name,
        return False

wanted, items = Named("wanted"), [Named("item")]
print wanted in items, wanted in tuple(items), wanted in iter(items), items.count(wanted)
