"""Questions about classes and what they hold."""
import sys
import types
from operator import attrgetter, itemgetter

CO_OPTIMIZED, CO_NEWLOCALS, CO_VARARGS, CO_VARKEYWORDS = 0x1, 0x2, 0x4, 0x8
CO_NESTED, CO_GENERATOR, CO_NOFREE = 0x10, 0x20, 0x40


def _test(name, *kinds):
    def test(object):
        return isinstance(object, kinds)

    test.__name__ = name
    test.__doc__ = "Tell whether the object is a %s." % kinds[0].__name__
    return test


isclass = _test("isclass", type, types.ClassType)
ismethod = _test("ismethod", types.MethodType)
isfunction = _test("isfunction", types.FunctionType)
isbuiltin = _test("isbuiltin", types.BuiltinFunctionType)
ismodule = _test("ismodule", types.ModuleType)
iscode = _test("iscode", types.CodeType)
isframe = _test("isframe", types.FrameType)
istraceback = _test("istraceback", types.TracebackType)
isgenerator = _test("isgenerator", types.GeneratorType)
ismemberdescriptor = _test("ismemberdescriptor", types.MemberDescriptorType)
isgetsetdescriptor = _test("isgetsetdescriptor", types.GetSetDescriptorType)
currentframe = sys._getframe


def isdatadescriptor(object):
    """Tell whether the object has both __get__ and __set__."""
    return hasattr(object, "__set__") and hasattr(object, "__get__")


def ismethoddescriptor(object):
    """Tell whether the object has __get__ without __set__, and is no function or class."""
    if ismethod(object) or isfunction(object) or isclass(object):
        return False
    return hasattr(object, "__get__") and not hasattr(object, "__set__")


def isroutine(object):
    """Tell whether the object is a function or a method of any kind."""
    return any(test(object) for test in (isbuiltin, isfunction, ismethod, ismethoddescriptor))


def isgeneratorfunction(object):
    """Tell whether calling the object makes a generator."""
    is_written = isfunction(object) or ismethod(object)
    return is_written and object.func_code.co_flags & CO_GENERATOR != 0


def isabstract(object):
    """Tell whether the object is a class that still has abstract methods."""
    return isinstance(object, type) and bool(getattr(object, "__abstractmethods__", ()))


def getmembers(object, predicate=None):
    """List the (name, value) pairs of the object's attributes, by name."""
    missing = []
    members = [(name, getattr(object, name, missing)) for name in dir(object)]
    return [
        (name, value)
        for name, value in members
        if value is not missing and (not predicate or predicate(value))
    ]


def getmro(cls):
    """Return the classes that are searched for an attribute of cls, in order."""
    if hasattr(cls, "__mro__"):
        return cls.__mro__
    order = [cls]
    for base in cls.__bases__:
        order += [ancestor for ancestor in getmro(base) if ancestor not in order]
    return tuple(order)


def _record(name, fields):
    """Return a class of tuples whose items have names."""
    fields = tuple(fields.split())
    shown = name + "(" + ", ".join(field + "=%r" for field in fields) + ")"
    namespace = {field: property(itemgetter(i)) for i, field in enumerate(fields)}
    namespace.update(
        __slots__=(),
        _fields=fields,
        __new__=lambda cls, *items: tuple.__new__(cls, items),
        __repr__=lambda self: shown % self,
    )
    return type(name, (tuple,), namespace)


Attribute = _record("Attribute", "name kind defining_class object")
ArgSpec = _record("ArgSpec", "args varargs keywords defaults")


def _kind(stored, fetched):
    for wrapper, kind in (
        (staticmethod, "static method"),
        (classmethod, "class method"),
        (property, "property"),
    ):
        if isinstance(stored, wrapper):
            return kind
    if ismethoddescriptor(stored):
        return "method"
    if isdatadescriptor(stored):
        return "data"
    return "method" if ismethod(fetched()) or ismethoddescriptor(fetched()) else "data"


def classify_class_attrs(cls):
    """List each attribute of a class with its kind and the class that defines it."""
    attributes = []
    for name in dir(cls):
        home = next((c for c in (cls,) + getmro(cls) if name in vars(c)), None)
        stored = getattr(cls, name) if home is None else vars(home)[name]
        kind = _kind(stored, lambda: getattr(cls, name))
        if kind in ("method", "data") and not hasattr(stored, "__set__"):
            stored = stored if ismethoddescriptor(stored) else getattr(cls, name)
        attributes.append(Attribute(name, kind, home, stored))
    return attributes


def getclasstree(classes, unique=0):
    """Nest (class, bases) pairs, with a list of its subclasses after each."""
    children, roots = {}, []
    for cls in classes:
        for base in cls.__bases__:
            if cls not in children.setdefault(base, []):
                children[base].append(cls)
            if unique and base in classes:
                break
        if not cls.__bases__ and cls not in roots:
            roots.append(cls)

    def nest(level):
        nested = []
        for cls in sorted(level, key=attrgetter("__module__", "__name__")):
            nested.append((cls, cls.__bases__))
            if cls in children:
                nested.append(nest(children[cls]))
        return nested

    return nest(roots + [base for base in children if base not in classes])


def getargspec(func):
    """Return the names and the defaults of a function's parameters."""
    if ismethod(func):
        func = func.im_func
    if not isfunction(func):
        raise TypeError("%r is not a Python function" % (func,))
    code = func.func_code
    names = list(code.co_varnames[: code.co_argcount])
    if any(name.startswith(".") for name in names):
        raise NotImplementedError(
            "obtype does not support getargspec of tuple parameters in Python 2.7"
        )
    rest = iter(code.co_varnames[code.co_argcount :])
    starred = [next(rest) if code.co_flags & f else None for f in (CO_VARARGS, CO_VARKEYWORDS)]
    return ArgSpec(names, starred[0], starred[1], func.func_defaults)


def getdoc(object):
    """Return the object's docstring without its indentation, or None."""
    doc = getattr(object, "__doc__", None)
    return cleandoc(doc) if isinstance(doc, basestring) else None


def cleandoc(doc):
    """Remove the margin that a docstring's later lines share, and blank lines around it."""
    lines = doc.expandtabs().split("\n")
    margins = [len(line) - len(line.lstrip()) for line in lines[1:] if line.strip()]
    margin = min(margins or [0])
    return "\n".join([lines[0].lstrip()] + [line[margin:] for line in lines[1:]]).strip("\n")
