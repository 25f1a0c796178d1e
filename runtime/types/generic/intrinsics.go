package generic

import "obtype/runtime/object"

// What the instructions for type parameters (PEP 695) call.

func declared(t *object.Thread, spec *object.Spec, name object.Value) *variable {
	v := object.Make[variable](t, spec)
	v.name, v.inferVariance = name, true
	return v
}

// TypeVar makes the T of [T], [T: bound] or [T: (constraints)]. The last two
// arguments are functions that compute those, or Nil.
func TypeVar(t *object.Thread, name, bound, constraints object.Value) object.Value {
	v := declared(t, typeVarType, name)
	v.bound.compute, v.constraints.compute = bound, constraints
	return v.Value()
}

// ParamSpec makes the P of [**P].
func ParamSpec(t *object.Thread, name object.Value) object.Value {
	return declared(t, paramSpecType, name).Value()
}

// TypeVarTuple makes the Ts of [*Ts].
func TypeVarTuple(t *object.Thread, name object.Value) object.Value {
	return declared(t, typeVarTupleType, name).Value()
}

// SubscriptGeneric makes the base Generic[parameters] of a generic class.
func SubscriptGeneric(t *object.Thread, parameters object.Value) (object.Value, error) {
	args, err := unpackedAll(t, parameters.Tuple().Items)
	if err != nil {
		return object.Nil, err
	}
	generic := t.Type(genericType).Value()
	result, err := callTyping(t, "_GenericAlias", generic, args)
	if t.Matches(err, object.ModuleNotFoundError) {
		return newAlias(t, t.Type(aliasType), generic, args).Value(), nil
	}
	return result, err
}

// TypeAlias runs a type statement, given a tuple of the name, the type
// parameters or None, and a function that computes the value.
func TypeAlias(t *object.Thread, parts object.Value) object.Value {
	items, typeParams := parts.Tuple().Items, t.NewTuple()
	if !items[1].IsNone() {
		typeParams = items[1].Tuple()
	}
	return makeTypeAlias(t, items[0], typeParams, lazy{compute: items[2]})
}
