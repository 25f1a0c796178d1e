"""Keep attributes in descriptors' weak tables, and share objects through another."""
from weakref import WeakKeyDictionary, WeakValueDictionary
class Grade:
    def __init__(s): s.v=WeakKeyDictionary()
    def __get__(s,o,t): return s if o is None else s.v.get(o,0)
    def __set__(s,o,x): s.v[o]=x
class Exam:
    a=Grade(); b=Grade()
class Fly:
    pool=WeakValueDictionary()
    def __new__(c,k):
        o=c.pool.get(k)
        if o is None: o=c.pool[k]=super().__new__(c)
        return o
t=0;keep=[]
for i in range(20000):
    e=Exam(); e.a=i; e.b=2; t+=e.a*e.b
    keep.append(Fly(i%100))
print(t)
