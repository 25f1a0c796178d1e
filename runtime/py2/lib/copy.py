"""Shallow and deep copies of objects."""
import types
import weakref
from copy_reg import dispatch_table

__all__ = ["Error", "copy", "deepcopy"]


class Error(Exception):
    pass


error = Error

_atoms = {
    types.NoneType, types.EllipsisType, bool, int, long, float, complex, str, unicode,
    xrange, types.ClassType, types.FunctionType, types.BuiltinFunctionType,
    types.CodeType, weakref.ref,
}  # fmt: skip


def copy(x):
    """Return a new object that refers to the same things as x."""
    cls = type(x)
    if cls in _atoms or cls is tuple or cls is frozenset or issubclass(cls, type):
        return x
    if cls is list or cls is dict or cls is set:
        return cls(x)
    if cls is types.InstanceType:
        return x.__copy__() if hasattr(x, "__copy__") else _copy_classic(x, _same, {})
    if getattr(cls, "__copy__", None):
        return cls.__copy__(x)
    return _rebuild(x, _same, {})


def deepcopy(x, memo=None):
    """Return a new object that refers to copies of what x refers to."""
    if memo is None:
        memo = {}
    key = id(x)
    if key in memo:
        return memo[key]
    made = memo[key] = x if type(x) in _atoms else _deep(x, memo)
    memo.setdefault(id(memo), []).append(x)  # so that its id stays its own
    return made


def _same(part, memo):
    return part


def _deep(x, memo):
    cls = type(x)
    if cls is list:
        made = memo[id(x)] = []
        for item in x:
            made.append(deepcopy(item, memo))
    elif cls is dict:
        made = memo[id(x)] = {}
        for key, value in x.iteritems():
            made[deepcopy(key, memo)] = deepcopy(value, memo)
    elif cls is tuple:
        items, unchanged = [], True
        for item in x:
            items.append(deepcopy(item, memo))
            unchanged = unchanged and items[-1] is item
        made = memo.get(id(x), x if unchanged else tuple(items))
    elif issubclass(cls, type):
        made = x
    elif cls is types.MethodType:
        made = cls(x.im_func, deepcopy(x.im_self, memo), x.im_class)
    elif getattr(x, "__deepcopy__", None):
        made = x.__deepcopy__(memo)
    elif cls is types.InstanceType:
        made = _copy_classic(x, deepcopy, memo)
    else:
        made = _rebuild(x, deepcopy, memo)
    return made


def _copy_classic(x, duplicate, memo):
    if hasattr(x, "__getinitargs__"):
        made = x.__class__(*duplicate(x.__getinitargs__(), memo))
    else:
        made = types.InstanceType(x.__class__)
    memo[id(x)] = made
    state = duplicate(x.__getstate__() if hasattr(x, "__getstate__") else x.__dict__, memo)
    if hasattr(made, "__setstate__"):
        made.__setstate__(state)
    else:
        made.__dict__.update(state)
    return made


def _rebuild(x, duplicate, memo):
    reducer = dispatch_table.get(type(x))
    recipe = reducer(x) if reducer else x.__reduce_ex__(2)
    if isinstance(recipe, str):
        return x
    maker, args, state, items, pairs = (recipe + (None,) * 3)[:5]
    made = memo[id(x)] = maker(*duplicate(args, memo))
    if state is not None:
        _restore(made, duplicate(state, memo))
    for item in items or ():
        made.append(duplicate(item, memo))
    for key, value in pairs or ():
        key = duplicate(key, memo)
        made[key] = duplicate(value, memo)
    return made


def _restore(made, state):
    if hasattr(made, "__setstate__"):
        return made.__setstate__(state)
    has_slots = isinstance(state, tuple) and len(state) == 2
    attributes, slots = state if has_slots else (state, None)
    if attributes is not None:
        made.__dict__.update(attributes)
    for name, value in slots.iteritems() if slots else ():
        setattr(made, name, value)
