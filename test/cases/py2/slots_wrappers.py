# -*- coding: utf-8 -*-
def show(source):
    try:
        result = repr(eval(source))
    except Exception, e:
        result = "%s: %s" % (type(e).__name__, e)
    print source, "->", result


import types

for cls in (int, long, float, complex, str, unicode, list, tuple, dict, xrange, ValueError, BaseException,
            types.InstanceType, types.MethodType, types.FunctionType, types.GeneratorType):
    wrappers = [(name, found) for name, found in sorted(vars(cls).items()) if type(found) is type(int.__add__)]
    print cls.__name__, [name for name, _ in wrappers], all(found.__objclass__ is cls for _, found in wrappers)

class Text(str): pass
class Borrower(long):
    __hash__ = long.__hash__

for source in ("int.__cmp__", "type([].__getslice__)", "int.__cmp__(1)", "int.__cmp__(1, 2)", "int.__hex__('a')", "Text('abc')[1:]",
               "hash(Text('a')) == 'a'.__hash__()", "{5: 1}[Borrower(5)]", "str.__getattribute__(1, 'real')", "types.GeneratorType.gi_frame"):
    show(source)
