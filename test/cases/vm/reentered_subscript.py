"""A key's __eq__ runs the subscript that is looking it up, on another kind of object."""
class Sequence:
    def __getitem__(self, key): return "sequence"
class Key:
    def __hash__(self): return hash("k")
    def __eq__(self, other): get(sequence); return True
def get(container): return container["k"]
sequence = Sequence()
for _ in range(1200): get({"k": 1})
print(get({Key(): 2}), [get(sequence) for _ in range(3)])
