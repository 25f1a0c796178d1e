import dataclasses, enum, typing, inspect

print(dataclasses.__name__, enum.__name__, typing.__name__, inspect.__name__)
