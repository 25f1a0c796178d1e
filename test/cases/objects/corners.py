# Corners of the object model, each run in a namespace of its own.
import sys, gc, weakref, types
def run(src):
    print('#', src.strip().split('\n')[0][:60])
    try: exec(src, {'__name__':'__main__','sys':sys,'gc':gc,'weakref':weakref,'types':types})
    except BaseException as e: print('!!', type(e).__name__, e)
for src in r'''
class A:
    n=0
    def __init__(s): A.n+=1; print(sys.getrefcount(s))
    def __del__(s): A.n-=1; print('del',A.n)
    def m(s): return sys.getrefcount(s)
a=A(); print(a.m(), A.m(a), (lambda *x: sys.getrefcount(x[0]))(a)); b=a; del a; print('x'); del b; print('y')
---
class A: pass
a=A()
A.__del__=lambda s: print('late del')
del a; print('end')
---
a=[]; a.append(a); gc.collect(); del a; print(gc.collect(), gc.collect())
class N: pass
x=N(); y=N(); x.o=y; y.o=x; del x,y; print(gc.collect())
def f():
    d={}; d['s']=d
f(); f(); print(gc.collect())
---
class A:
    def __del__(s): raise ValueError('in del')
sys.unraisablehook=lambda u: print(u.exc_type, u.err_msg, u.object.__qualname__)
A(); sys.unraisablehook=sys.__unraisablehook__
---
class A:
    def __init__(s): raise ValueError
    def __del__(s): print('del')
try: A()
except ValueError: print('caught')
print('after')
---
class T:
    def __del__(s): print('del')
f=weakref.finalize(T(), print, 'fin'); print(f.alive)
def g():
    t=T()
    return lambda: t
h=g(); print('kept'); del h; print('gone')
[T() for _ in range(2)]; print('comp')
x=T() if T() else 0; print('cond'); x=None
with open('/dev/null') as z: T(); print('in')
l=[T()]; l.pop(); print('pop'); l=[T()]; l.clear(); print('clr')
print(T() is T())
---
class M(type):
    def __call__(c,*a): print('call'); return super().__call__(*a)
    def __getattr__(c,n): return n
    def __setattr__(c,n,v): print('set',n); super().__setattr__(n,v)
    def __instancecheck__(c,i): return True
    def __len__(c): return 0
    def __iter__(c): return iter('ab')
    def __eq__(c,o): return True
    def __hash__(c): return 1
    def __repr__(c): return 'Cls'
    @property
    def p(c): return 'meta'
class C(metaclass=M): p='cls'
for i in range(3): print(C.zz, C.p, C().p, isinstance(1,C), bool(C), list(C), C==1, [C], C.__mro__); C.q=1
C().zz
---
class M(type):
    def mro(c): return [c, dict, object]
class C(metaclass=M): pass
---
class B:
    x=1
class M(type):
    def mro(c): return [c, B, object]
class C(metaclass=M): pass
for i in range(3): print(C.x, C().x, issubclass(C,B), C.__bases__)
---
class A:
    __slots__=('a','__dict__')
class B(A): __slots__=('a',)
b=B(); b.a=1; A.a.__set__(b,2); b.z=3; print(b.a, A.a.__get__(b), vars(b), b.__getstate__())
---
class I(int):
    def __new__(c,v,u): s=super().__new__(c,v); s.u=u; return s
    def __add__(s,o): return I(int(s)+o,s.u)
    def __radd__(s,o): return 'radd'
i=I(3,'m'); print(i+1,(i+1).u,1+i,1.0+i,[1]*i,i*2,type(i*2),hash(i),{3:1}[i],sum([i]), range(5)[i], f'{i:03}')
---
class D(dict):
    def __getitem__(s,k): print('get',k); return super().__getitem__(k)
    def __setitem__(s,k,v): print('set',k); super().__setitem__(k,v)
exec('x=1\ny=x\ndef f(): return x\nf()\nglobal z\nz=2', D())
---
class A:
    def __getattribute__(s,n): print('ga',n); return object.__getattribute__(s,n)
    def __len__(s): return 1
a=A(); len(a); isinstance(a,int); dir(a); repr(a); vars(a); hasattr(a,'q'); f'{a}'
import copy; copy.copy(a)
---
class P:
    def __getattr__(s,n): return getattr(s.t,n)
try: P().x
except RecursionError as e: print(e)
class Q:
    def __setattr__(s,n,v): s.x=v
try: Q().x=1
except RecursionError as e: print(e)
class R:
    def __repr__(s): return repr(s)
try: repr(R())
except RecursionError as e: print(e)
class S:
    @property
    def x(s): return s.x
try: S().x
except RecursionError as e: print(e)
class U:
    def __new__(c): return c()
try: U()
except RecursionError as e: print(e)
class V:
    def __getattribute__(s,n): return s.__dict__[n]
try: V().x
except RecursionError as e: print(e)
class W:
    def __eq__(s,o): return s==o
try: W()==1
except RecursionError as e: print(e)
class X:
    def __init__(s): X()
try: X()
except RecursionError as e: print(e)
class Y:
    def __str__(s): return f'{s}'
try: print(Y())
except RecursionError as e: print(e)
n=0
def f():
    global n; n+=1; f()
try: f()
except RecursionError as e: print(e, n > 900)
---
class A:
    def __hash__(s): return 1
    def __eq__(s,o): print('eq'); return False
d={A():1,A():2,A():3}; print(len(d)); A() in d; {A(),A()}
---
class A:
    def __bool__(s): print('bool'); return False
    def __lt__(s,o): return s
a=A(); a or 1; (a and 1) or 2
if a and 1 or 0: pass
a<a<a
not a
while a: pass
x=[1 for _ in 'a' if a]
---
class A:
    def __iadd__(s,o): return NotImplemented
    def __add__(s,o): return 'add'
    def __ipow__(s,o): return 'ipow'
    def __index__(s): return 1
    def __getitem__(s,k): return k
    def __class_getitem__(c,k): return c,k
a=A(); print(a[1:2,...],a[:],a[::2],A[1],hex(a),[0,1][a:],float(a),complex(a)); b=a; b+=1; a**=2; print(a,b)
---
def g():
    try:
        x=yield 1
        print(x, sys.exc_info()[0])
        yield from h()
    finally: print('fin')
def h():
    try: yield 2
    except KeyError: yield 3
    return 4
i=g(); next(i); print(i.send(5), i.gi_yieldfrom.__name__, i.throw(KeyError), i.gi_frame.f_lineno); next(i)
---
async def c(): pass
import warnings
with warnings.catch_warnings(record=True) as w:
    warnings.simplefilter('always'); c(); print([(x.category, str(x.message)) for x in w])
---
class A:
    x=1
    def __private(s): pass
    __y=2
    class __B: pass
    def f(s, __a=1): return locals()
print([k for k in vars(A)], A._A__B, list(A().f()))
---
class Box[T:int,*Ts,**P]:
    def m[U](s,x:U)->T: pass
type L[T]=list[T]
print(Box.__type_params__,Box.__mro__,Box.__orig_bases__,list(vars(Box)),L,L.__value__,Box.m.__annotations__)
---
a=256;b=256;c=257;d=257;print(a is b,c is d,c+0 is c, -c is -c, c*1 is c, +c is c, int(c) is c, abs(c) is c, c//1 is c, c%1000 is c, c>>0 is c, c|0 is c, max(c,1) is c, sum([c]) is c, round(c) is c, c**1 is c)
f=1.5; print(f+0 is f, float(f) is f, f.real is f, abs(f) is f, +f is f); n=float('nan'); print(n in [n], [n]==[n], n==n, {n:1}[n])
s='ab cd'; print(s[:] is s, s+'' is s, s*1 is s, s.strip() is s, s.lower() is s, str(s) is s, f'{s}' is s, ''.join([s]) is s, s.replace('x','y') is s, s[0] is s[0])
t=(1,2); print(t+() is t, t*1 is t, t[:] is t, (*t,) is t, frozenset() is frozenset(), range(1) is range(1))
def k(*a): return a
print(k(*t) is t)
l=[1000]; print(l[0] is l[0]); r=range(1000,1001); print(r[0] is r[0], r.start is r.start)
for i in range(1000,1001): j=i; print(i is j, len(r) is len(r))
'''.split('---'): run(src)
