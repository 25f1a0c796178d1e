"""A generator that raises StopIteration, or lets it through, ends the loop over it."""
def stopping():
    yield 1
    raise StopIteration
def pairs(items):
    while True: yield next(items), next(items)
for x in stopping(): print x
else: print "ended"
print [x for x in stopping()], sum(len([x for x in stopping()]) for _ in range(1500))
for a, b in pairs(iter("abcde")): print a, b
