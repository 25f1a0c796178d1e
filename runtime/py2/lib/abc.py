"""Abstract base classes."""
import types
from weakref import WeakSet, ref as _ref


def abstractmethod(funcobj):
    """Mark a method that a class must override before it can have instances."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractproperty(property):
    """A property that a class must override before it can have instances."""

    __isabstractmethod__ = True


def _is_abstract(value):
    return getattr(value, "__isabstractmethod__", False)


def _class_set():
    """Return a WeakSet without a weak reference to itself, which every statement would pay for."""
    made = WeakSet.__new__(WeakSet)
    data = made.data = {}
    made._remove = lambda key: data.pop(key, None)
    return made


class ABCMeta(type):
    """The metaclass of classes with abstract methods or registered subclasses."""

    # Any registration may overturn a "no" that some class remembers.
    _abc_invalidation_counter = 0

    def __new__(mcls, name, bases, namespace):
        cls = super(ABCMeta, mcls).__new__(mcls, name, bases, namespace)
        own = {key for key, value in namespace.items() if _is_abstract(value)}
        inherited = (
            key for base in bases for key in getattr(base, "__abstractmethods__", ())
        )
        own.update(key for key in inherited if _is_abstract(getattr(cls, key, None)))
        cls.__abstractmethods__ = frozenset(own)
        cls._abc_registry, cls._abc_cache = _class_set(), _class_set()
        _forget_refusals(cls)
        return cls

    def register(cls, subclass):
        """Have a class count as a subclass without inheriting anything."""
        if not isinstance(subclass, (type, types.ClassType)):
            raise TypeError("Can only register classes")
        if not issubclass(subclass, cls):
            if issubclass(cls, subclass):
                raise RuntimeError("Refusing to create an inheritance cycle")
            cls._abc_registry.add(subclass)
            ABCMeta._abc_invalidation_counter += 1

    def __instancecheck__(cls, instance):
        claimed, real = getattr(instance, "__class__", None), type(instance)
        if claimed is real:  # the usual case, which the caches nearly always settle
            held = _ref(real)
            if held in cls._abc_cache.data:
                return True
            return held not in _refusals(cls).data and cls.__subclasscheck__(real)
        candidates = [real if claimed is None else claimed]
        if real is not candidates[0] and real is not types.InstanceType:
            candidates.append(real)
        elif candidates[0] in _refusals(cls):
            return False
        if candidates[0] in cls._abc_cache:
            return True
        return any(cls.__subclasscheck__(candidate) for candidate in candidates)

    def __subclasscheck__(cls, subclass):
        if subclass in cls._abc_cache:
            return True
        if subclass in _refusals(cls):
            return False
        verdict = cls.__subclasshook__(subclass)
        if verdict is NotImplemented:
            verdict = cls in getattr(subclass, "__mro__", ()) or any(
                issubclass(subclass, other)
                for other in list(cls._abc_registry) + cls.__subclasses__()
            )
        assert isinstance(verdict, bool)
        (cls._abc_cache if verdict else cls._abc_negative_cache).add(subclass)
        return verdict


def _forget_refusals(cls):
    cls._abc_negative_cache = _class_set()
    cls._abc_negative_cache_version = ABCMeta._abc_invalidation_counter


def _refusals(cls):
    if cls._abc_negative_cache_version != ABCMeta._abc_invalidation_counter:
        _forget_refusals(cls)
    return cls._abc_negative_cache
