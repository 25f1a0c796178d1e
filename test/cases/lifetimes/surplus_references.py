# A weak table makes a reference at each assignment. Forgetting those that nothing holds must spare the rest.
import gc
import weakref


class Thing:
    pass


class Tagged(weakref.ref):
    pass


things = [Thing() for _ in range(20)]
table, heard = weakref.WeakKeyDictionary(), []
kept = [weakref.ref(things[0], lambda _, n=n: heard.append(n)) for n in range(8)]
tagged = Tagged(things[0])
for n in range(3000):
    for thing in things:
        table[thing] = n
    if n % 1000 == 500:
        kept.append(weakref.ref(things[0], lambda _, n=n: heard.append(n)))
del thing

plain, proxy = weakref.ref(things[0]), weakref.proxy(things[0])
print(plain is weakref.ref(things[0]), proxy is weakref.proxy(things[0]), Tagged(things[0]) is tagged)
print(weakref.getweakrefcount(things[0]), weakref.getweakrefcount(things[1]))
print([type(ref).__name__ for ref in weakref.getweakrefs(things[0])[:4]])
del things[0]
print(heard, plain(), tagged(), len(table), set(table.values()))


# An object in a cycle can come back through a weak reference, with the weak references that it holds.
def surplus(count):
    for n in range(count):
        table[things[1]] = n


def in_a_cycle():
    holder = Thing()
    holder.itself, holder.tag = holder, Tagged(things[1])
    return weakref.ref(holder)


gc.disable()
for count in [1] * 1500 + [200_000]:
    way_back = in_a_cycle()
    surplus(count)
holder = way_back()
del things[1]
print(holder.tag())
