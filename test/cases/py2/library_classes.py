# coding: utf-8
# abc, copy and inspect.
import abc, copy, inspect, types
class Shape:
    __metaclass__ = abc.ABCMeta
    @abc.abstractmethod
    def area(self): pass
    @abc.abstractproperty
    def name(self): pass
class Old:
    def m(self, a=1, *b): pass
    p = property(m)
class Slotted(object): __slots__ = "x",
class L(list): pass
Shape.register(Old)
o = Old(); o.parts = [o, [1]]; deep = copy.deepcopy(o)
s = Slotted(); s.x = [1]
for line in r"""
Shape()
isinstance(o, Shape)
issubclass(int, Shape)
Shape.__abstractmethods__
inspect.isabstract(Shape)
deep.parts[0] is deep
copy.copy(o).parts is o.parts
copy.deepcopy(s).x
type(copy.copy(L([1])))
copy.deepcopy({1: {2}})
copy.copy(ValueError(1))
inspect.getargspec(Old.m)
[a[:2] for a in inspect.classify_class_attrs(Old)]
inspect.getmembers(Old, inspect.ismethod)
inspect.isclass(Old)
inspect.getclasstree([L, list])
types.InstanceType
types.StringTypes
s.__reduce_ex__(0)
L().__reduce_ex__(2)[1:3]
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
