"""Leave context managers and generators with a finally, early and often."""
from contextlib import contextmanager, ExitStack
import dataclasses, enum, typing, functools
log=[]; done=[]
@contextmanager
def tx(n):
    log.append(n)
    try: yield n
    finally: log.pop()
def lines(n):
    try:
        for i in range(n): yield i
    finally: done.append(n)
t=0
for i in range(3000):
    with tx(i) as a, tx(i+1) as b: t+=a+b
    for x in lines(10):
        if x==5: break
print(t)
