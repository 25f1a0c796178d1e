"""Questions about classes and what they hold."""
# _source_line is defined in Go.
import sys
import types
from _refusals import refuse as _refuse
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
ArgInfo = _record("ArgInfo", "args varargs keywords locals")
Traceback = _record("Traceback", "filename lineno function code_context index")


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


def _parameters(code):
    names = list(code.co_varnames[: code.co_argcount])
    if any(name.startswith(".") for name in names):
        _refuse("inspecting tuple parameters")
    rest = iter(code.co_varnames[code.co_argcount :])
    starred = [next(rest) if code.co_flags & f else None for f in (CO_VARARGS, CO_VARKEYWORDS)]
    return [names] + starred


def getargspec(func):
    """Return the names and the defaults of a function's parameters."""
    if ismethod(func):
        func = func.im_func
    if not isfunction(func):
        raise TypeError("%r is not a Python function" % (func,))
    return ArgSpec(*_parameters(func.func_code) + [func.func_defaults])


def getargvalues(frame):
    """Return the names of a frame's parameters, and its variables."""
    return ArgInfo(*_parameters(frame.f_code) + [frame.f_locals])


def formatargspec(
    args, varargs=None, varkw=None, defaults=None, formatarg=str, formatvarargs="*{}".format,
    formatvarkw="**{}".format, formatvalue="={!r}".format,
):
    """Write out parameters as a def statement has them."""
    parts = map(formatarg, args)
    for place, default in enumerate(defaults or (), len(args) - len(defaults or ())):
        parts[place] += formatvalue(default)
    starred = (formatvarargs, varargs), (formatvarkw, varkw)
    parts += [write(name) for write, name in starred if name]
    return "(%s)" % ", ".join(parts)


def getcallargs(*func_and_positional, **named):
    """Return the value that a call would give each parameter."""
    func, positional = func_and_positional[0], func_and_positional[1:]
    spec = getargspec(func)
    if ismethod(func) and func.im_self is not None:
        positional = (func.im_self,) + positional
    twin = eval("lambda %s: locals()" % formatargspec(*spec[:3])[1:-1], {})
    twin.func_defaults = spec.defaults
    try:
        values = twin(*positional, **named)
    except TypeError as mismatch:
        raise TypeError(str(mismatch).replace("<lambda>", func.__name__, 1))
    by_position = spec.args[: len(positional)] + [spec.varargs]
    order = by_position + spec.args[len(positional) :] + [spec.keywords]
    return {name: values[name] for name in order if name}


def getframeinfo(frame, context=1):
    """Return the file, line and function of a frame or traceback, and the source around."""
    line = frame.tb_lineno if istraceback(frame) else frame.f_lineno
    code = getattr(frame, "tb_frame", frame).f_code
    near = range(max(1, line - context), line + context) if context > 0 else []
    near = [n for n in near if _source_line(code.co_filename, n)]
    if line not in near:
        return Traceback(code.co_filename, line, code.co_name, None, None)
    shown = [n for n in near if n < max(1, line - context // 2) + context][-context:]
    source = [_source_line(code.co_filename, n) for n in shown]
    return Traceback(code.co_filename, line, code.co_name, source, shown.index(line))


def getouterframes(frame, context=1):
    """Describe a frame and each of its callers."""
    records = []
    while frame:
        records.append((frame,) + getframeinfo(frame, context))
        frame = frame.f_back
    return records


def stack(context=1):
    """Describe the running frames, innermost first."""
    return getouterframes(sys._getframe(1), context)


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
