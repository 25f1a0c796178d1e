# Reprs and error messages of the object model.
import sys, types, gc, weakref, inspect, re
class A: pass
class B(A):
    "doc"
    def m(self, a, b=1, *c, d, e=2, **f): pass
    @property
    def p(self): return 1
    @classmethod
    def c(cls): pass
    @staticmethod
    def s(): pass
class S: __slots__=('x',)
class M(type): pass
def g(): yield 1
async def co(): pass
a=A(); b=B()
def rc(x): return sys.getrefcount(x)
for src in r'''
A.__dict__
B.__dict__
A.__weakref__.__doc__, A.__dict__['__dict__'].__doc__
sys.getrefcount(A), sys.getrefcount(B), sys.getrefcount(S), sys.getrefcount(M), sys.getrefcount(a), rc(a), rc(A()), sys.getrefcount(A())
[sys.getsizeof(x) for x in (a, A, S, M, int, g, g(), len, sys, a.__dict__, b.m, B.p, A.__dict__, slice(1), 1j, iter([]), Exception(), super(B,b), {1:2}, {'a':1}, {1}, bytearray(3))]
[hex(c.__flags__) for c in (object, type, int, A, B, S, M, list, types.FunctionType)]
object.__new__, object.__init__, A.__new__, A().__init__, type.__call__, A.__call__, A.__init_subclass__, type.__prepare__, A.mro, A.__subclasshook__
object.__new__.__self__, object.__new__.__qualname__, A.__subclasshook__.__qualname__, dict.fromkeys.__qualname__, str.maketrans.__qualname__, str.maketrans
super(B,b), super(B,B), super(B), super(B,b).__class__, super(B,b).__self_class__
super(B,b).x
setattr(super(B,b),'x',1)
super(B,b)[0]
super(1,2)
super()
b.m()
b.m(1,2,3,e=1)
b.m(1,a=2,d=1)
B.s(1)
B.c(1)
setattr(b,'p',1)
delattr(b,'p')
S().x
delattr(S(),'x')
setattr(S(),'y',1)
S.x.__get__(a)
S().__dict__
vars(S())
weakref.ref(S())
A.x
a.__name__
a.__bases__
type('a b',(),{}), type('',(),{}), type('x.y',(),{}).__name__
type('X',(),{1:2}).__dict__
type('X',(),{'__module__':3}), type('X',(),{'__qualname__':'a.b'}), type('X',(),{'__doc__':4}).__doc__
type('X',(int,str),{})
type('X',(1,),{})
type('X',(bool,),{})
type('X',(type(None),),{})
type('X',(types.FunctionType,),{})
type.__new__(type)
type.__new__(type,1)
M(1)
M()
type.__init__(A)
type.__call__()
type.__call__(type,1), type.__call__(A)
object.__new__()
object.__new__(int)
object.__new__(type)
object.__new__(types.FunctionType)
object.__new__(types.GeneratorType)
int.__new__(bool,1)
tuple.__new__(list)
object().__init__(1)
object.__init_subclass__(x=1)
A(1)
A(x=1)
types.GeneratorType()
type(len)()
type(None)(1)
a+a
a**a
a@a
-a
a<a
a[1]
A[1]
len(a)
iter(a)
next(a)
1 in a
a()
int(a)
float(a)
round(a)
abs(a)
divmod(a,1)
format(a,'x')
reversed(a)
bytes(a)
complex(a)
[1][a]
range(a)
hash(a)==id(a)>>4, hash(A)==id(A)>>4
isinstance(a,a)
issubclass(a,A)
isinstance(a,list[int])
A|B, A|None, type(A|B), isinstance(a,B|A)
A|1
setattr(A,'__name__',1)
setattr(A,'__mro__',1)
setattr(A,'__base__',B)
setattr(A,'__class__',M)
setattr(int,'x',1)
delattr(int,'real')
delattr(A,'__doc__')
delattr(A,'__name__')
A.__dict__.__setitem__
exec("A.__dict__['x']=1")
exec("class X(A, metaclass=1): pass")
exec("class X(a): pass")
exec("class X(sys): pass")
exec("class X(g): pass")
exec("class X(metaclass=print): x=1")
exec("class X(A, x=1): pass")
exec("class X(*1): pass")
exec("class X(**1): pass")
exec("with a: pass")
exec("x,y=a")
exec("raise a")
exec("raise A")
exec("del a[0]")
exec("del a['k']")
exec("a[0]=1")
exec("a+=1", {'a':a})
exec("a*=[1]", {'a':a})
exec("a*=[1]", {'a':2})
exec("from sys import nothing")
dir(a), dir(S())
dir(M), dir(g)
inspect.signature(B.m), inspect.signature(b.m), inspect.signature(A), inspect.signature(object.__init__), inspect.signature(len), inspect.signature(property)
inspect.signature(type)
inspect.signature(int)
inspect.signature(object), inspect.signature(list), inspect.signature(float), inspect.signature(print), inspect.signature(sorted)
inspect.signature(types.MethodType)
object.__text_signature__, type.__text_signature__, object.__new__.__text_signature__
a.__reduce_ex__(2), a.__reduce_ex__(0), b.__getstate__(), S().__reduce_ex__(2)
gc.get_referents(A()), gc.get_referents([1,2]), gc.get_referents(b.m), gc.get_referents(S())
sys._getframe().f_lasti, sys._getframe().f_code.co_name
weakref.ref(A), weakref.ref(g), weakref.proxy(a), weakref.ref(a) is weakref.ref(a), a.__weakref__
classmethod(g), staticmethod(g), classmethod(g).__dict__, B.p, property().__doc__, B.__dict__['c'].__get__(None,B)
(lambda x: lambda: x)(1).__closure__
-1 .__abs__(), (1).__class__.__class__.__class__, 1.0.__class__, ...
[].append.__self__, [].__len__, [].__getitem__, list.__getitem__, list.__add__, dict.__getitem__, set.__contains__, str.__mod__
list.append(1,2)
list.append()
[].append()
[].append(1,2)
[].append(x=1)
type('L',(list,),{})().append()
(1).__add__(1,2)
int.__hash__("a")
object.__repr__(1), object.__str__(1), object.__eq__(1,1), object.__ne__(1,2), object.__hash__(A)==hash(A), object.__format__(1,'')
'''.strip().split('\n'):
    try: print(src[:50], '=>', re.sub('0x[0-9a-f]{9,}', '0x', repr(eval(src))))
    except BaseException as e: print(src[:50], '!!', type(e).__name__, re.sub('0x[0-9a-f]{9,}', '0x', str(e)))
