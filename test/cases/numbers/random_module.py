"""A seed gives the numbers that it gives in CPython."""

import pickle
from random import Random


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
[Random(seed).random() for seed in (0,42,-42,2**32,10**100,1.5,'中文',b'a')]
[Random(1).getrandbits(k) for k in (0,1,32,33,64,65,200)]
Random(1).getrandbits(-1)
Random(7).sample(range(100),5)
Random(7).choices('abc',k=5)
Random(7).gauss(),Random(7).expovariate(),Random(7).randint(1,6)
pickle.loads(pickle.dumps(Random(3))).random()
Random().setstate((3,(1,),None))
"""
for line in SOURCES.strip().splitlines():
    show(line)
