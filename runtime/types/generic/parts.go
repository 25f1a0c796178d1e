package generic

import "obtype/runtime/object"

// Parts takes list[int] or int | str apart without running any code. A union
// has no origin; anything else has no arguments either.
func Parts(t *object.Thread, v object.Value) (origin object.Value, args *object.Tuple) {
	switch t.TypeOf(v).Spec() {
	case object.GenericAliasType:
		return object.As[alias](v).origin, object.As[alias](v).args
	case object.UnionType:
		return object.Nil, object.As[union](v).args
	}
	return object.Nil, nil
}

// VariableName returns the name of a TypeVar, ParamSpec or TypeVarTuple, or else Nil.
func VariableName(t *object.Thread, v object.Value) object.Value {
	if spec := t.TypeOf(v).Spec(); spec == typeVarType || spec == typeVarTupleType || spec == paramSpecType {
		return object.As[variable](v).name
	}
	return object.Nil
}
