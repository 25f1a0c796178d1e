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


def _is_atom(cls):
    return cls in _atoms or issubclass(cls, type)


def copy(x):
    """Return a new object that refers to the same things as x."""
    cls = type(x)
    if _is_atom(cls) or cls in (tuple, frozenset):
        return x
    if cls in (list, dict, set):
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
    if id(x) not in memo:
        memo[id(x)] = _deep(x, lambda part: deepcopy(part, memo), memo)
        memo.setdefault(id(memo), []).append(x)  # so that its id stays its own
    return memo[id(x)]


def _same(part):
    return part


def _deep(x, duplicate, memo):
    cls = type(x)
    if _is_atom(cls):
        return x
    if cls is list:
        made = memo[id(x)] = []
        made.extend(duplicate(item) for item in x)
    elif cls is dict:
        made = memo[id(x)] = {}
        for key, value in x.iteritems():
            made[duplicate(key)] = duplicate(value)
    elif cls is tuple:
        items = tuple(map(duplicate, x))
        unchanged = all(old is new for old, new in zip(x, items))
        made = memo.get(id(x), x if unchanged else items)
    elif cls is types.MethodType:
        made = cls(x.im_func, duplicate(x.im_self), x.im_class)
    elif getattr(x, "__deepcopy__", None):
        made = x.__deepcopy__(memo)
    elif cls is types.InstanceType:
        made = _copy_classic(x, duplicate, memo)
    else:
        made = _rebuild(x, duplicate, memo)
    return made


def _copy_classic(x, duplicate, memo):
    if hasattr(x, "__getinitargs__"):
        made = x.__class__(*duplicate(x.__getinitargs__()))
    else:
        made = types.InstanceType(x.__class__)
    memo[id(x)] = made
    state = duplicate(x.__getstate__() if hasattr(x, "__getstate__") else x.__dict__)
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
    made = memo[id(x)] = maker(*duplicate(args))
    if state is not None:
        _restore(made, duplicate(state))
    for item in items or ():
        made.append(duplicate(item))
    for key, value in pairs or ():
        key = duplicate(key)
        made[key] = duplicate(value)
    return made


def _restore(made, state):
    if hasattr(made, "__setstate__"):
        return made.__setstate__(state)
    has_slots = isinstance(state, tuple) and len(state) == 2
    attributes, slots = state if has_slots else (state, None)
    if attributes is not None:
        made.__dict__.update(attributes)
    for name, value in (slots or {}).iteritems():
        setattr(made, name, value)
