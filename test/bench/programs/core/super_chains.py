class Base:
    def cost(self, n):
        return n

class Taxed(Base):
    def cost(self, n):
        return super().cost(n) + 2

class Shipped(Base):
    def cost(self, n):
        return super().cost(n) + 5

class Wrapped(Base):
    def cost(self, n):
        return super().cost(n) + 1

class Parcel(Taxed, Shipped, Wrapped):
    def cost(self, n):
        return super().cost(n) * 2

class Letter(Wrapped, Taxed):
    pass

def total(items, rounds):
    result = 0
    for n in range(rounds):
        for item in items:
            result += item.cost(n)
    return result

print(total([Parcel(), Letter(), Shipped()], 600_000))
