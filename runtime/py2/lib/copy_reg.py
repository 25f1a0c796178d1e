"""How object.__reduce_ex__ describes an instance, and the reducers that copy asks first."""
# _is_native is defined in Go.
from types import ClassType

dispatch_table = {complex: lambda number: (complex, (number.real, number.imag))}


def pickle(ob_type, pickle_function, constructor_ob=None):
    """Have a function reduce the instances of a type."""
    if type(ob_type) is ClassType:
        raise TypeError("copy_reg is not intended for use with classes")
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function


def __newobj__(cls, *args):
    return cls.__new__(cls, *args)


def _reconstructor(cls, base, state):
    if base is object:
        return object.__new__(cls)
    made = base.__new__(cls, state)
    if base.__init__ != object.__init__:
        base.__init__(made, state)
    return made


def _slotnames(cls):
    """List the attributes that instances keep in slots."""
    if "__slotnames__" in cls.__dict__:
        return cls.__slotnames__
    names = []
    for ancestor in cls.__mro__:
        declared = vars(ancestor).get("__slots__", ())
        for name in [declared] if isinstance(declared, basestring) else declared:
            if name.startswith("__") and not name.endswith("__"):
                name = "_" + ancestor.__name__.lstrip("_") + name
            if name not in ("__dict__", "__weakref__"):
                names.append(name)
    if not _is_native(cls):
        cls.__slotnames__ = names
    return names


def _optional(owner, name):
    """Return an attribute, or None if asking for it fails in any way."""
    try:
        return getattr(owner, name, None)
    except Exception:
        return None


def _own_reducer(self):
    reducer = _optional(self, "__reduce__")
    if reducer is not None and self.__class__.__reduce__ is not object.__reduce__:
        return reducer


def _reduce_ex(self, protocol):
    return _reduce_by_new(self) if protocol >= 2 else _reduce_by_base(self)


def _reduce_by_base(self):
    for base in self.__class__.__mro__:
        if _is_native(base):
            break
    cls = self.__class__
    if base is cls is not object:
        raise TypeError("can't pickle %s objects" % base.__name__)
    recipe = _reconstructor, (cls, base, None if base is object else base(self))
    getstate = getattr(self, "__getstate__", None)
    if getstate is not None:
        state = getstate()
    elif getattr(self, "__slots__", None):
        raise TypeError(
            "a class that defines __slots__ without defining __getstate__ cannot be pickled"
        )
    else:
        state = getattr(self, "__dict__", None)
    return recipe + (state,) if state else recipe


def _reduce_by_new(self):
    cls = self.__class__
    getnewargs = _optional(self, "__getnewargs__")
    args = () if getnewargs is None else getnewargs()
    if not isinstance(args, tuple):
        raise TypeError("__getnewargs__ should return a tuple, not '%s'" % type(args).__name__)
    getstate = _optional(self, "__getstate__")
    if getstate is not None:
        state = getstate()
    else:
        state = _optional(self, "__dict__")
        names = _slotnames(cls)
        slots = names and {n: getattr(self, n) for n in names if hasattr(self, n)}
        if slots:
            state = state, slots
    items = iter(self) if issubclass(type(self), list) else None
    pairs = self.iteritems() if issubclass(type(self), dict) else None
    return __newobj__, (cls,) + args, state, items, pairs
