"""Make abstract classes, enums and generic functions, and let go of them."""
import abc, enum, functools, collections.abc as C, typing, dataclasses
t=0
for i in range(300):
    class P(abc.ABC):
        @abc.abstractmethod
        def run(s): ...
    class Q(P):
        def run(s): return i
        def __len__(s): return 1
    E=enum.Enum('E','a b c')
    @functools.singledispatch
    def f(x): return 0
    f.register(P,lambda x:1)
    t+=f(Q())+isinstance(Q(),C.Sized)+len(E)
print(t)
