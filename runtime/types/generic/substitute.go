package generic

import (
	"slices"

	"obtype/runtime/object"
)

// typeArguments is what an alias and a union share: arguments that may hold
// type variables, which subscription replaces.
type typeArguments struct {
	args       *object.Tuple
	parameters *object.Tuple // the type variables, once they have been asked for
}

func (a *typeArguments) parametersValue(t *object.Thread) (object.Value, error) {
	if a.parameters == nil {
		found, err := collectParameters(t, a.args.Items)
		if err != nil {
			return object.Nil, err
		}
		a.parameters = t.NewTuple(found...)
	}
	return a.parameters.Value(), nil
}

func collectParameters(t *object.Thread, args []object.Value) (all []object.Value, err error) {
	for _, arg := range args {
		_, parameters, err := parametersOf(t, arg)
		if err != nil {
			return nil, err
		}
		for _, parameter := range parameters {
			if !slices.ContainsFunc(all, parameter.Is) {
				all = append(all, parameter)
			}
		}
	}
	return all, nil
}

// parametersOf returns the type variables in arg. If arg is one itself, it
// also returns its __typing_subst__. Those of a bare class do not count.
func parametersOf(t *object.Thread, arg object.Value) (subst object.Value, parameters []object.Value, err error) {
	if arg.Kind() == object.KindType {
		return object.Nil, nil, nil
	}
	if subst, err = t.OptionalAttrString(arg, "__typing_subst__"); err != nil || !subst.IsNil() {
		return subst, []object.Value{arg}, err
	}
	if err := t.Enter(" while getting the parameters of a type"); err != nil {
		return object.Nil, nil, err
	}
	defer t.Leave()
	found, err := t.OptionalAttrString(arg, "__parameters__")
	if err != nil || found.Kind() != object.KindTuple {
		return object.Nil, nil, err
	}
	return object.Nil, found.Tuple().Items, nil
}

// substitute returns the arguments of self[item].
func (a *typeArguments) substitute(t *object.Thread, self, item object.Value) ([]object.Value, error) {
	values, err := a.bind(t, self, item)
	if err != nil {
		return nil, err
	}
	var args []object.Value
	for _, arg := range a.args.Items {
		variadic, err := isUnpackedTypeVarTuple(t, arg)
		if err != nil {
			return nil, err
		}
		if arg, err = a.replace(t, arg, values); err != nil {
			return nil, err
		}
		if variadic && arg.Kind() == object.KindTuple {
			args = append(args, arg.Tuple().Items...)
		} else {
			args = append(args, arg)
		}
	}
	return args, nil
}

// bind returns a value for each parameter. A TypeVarTuple's is a tuple.
func (a *typeArguments) bind(t *object.Thread, self, item object.Value) ([]object.Value, error) {
	if _, err := a.parametersValue(t); err != nil {
		return nil, err
	}
	if a.parameters.Len() == 0 {
		return nil, t.Errorf(object.TypeError, "%s is not a generic class", t.ReprOr(self))
	}
	values, err := spreadUnpackedTuples(t, asTuple(t, item).Items)
	if err != nil {
		return nil, err
	}
	for _, parameter := range a.parameters.Items {
		prepare, err := t.OptionalAttrString(parameter, "__typing_prepare_subst__")
		if err != nil {
			return nil, err
		}
		if !prepare.IsNilOrNone() {
			prepared, err := t.Call(prepare, self, t.Tuple(values...))
			if err != nil {
				return nil, err
			}
			values = asTuple(t, prepared).Items
		}
	}
	return values, checkArity(t, self, len(values), a.parameters.Len())
}

func checkArity(t *object.Thread, generic object.Value, actual, expected int) error {
	if actual == expected {
		return nil
	}
	fault := "few"
	if actual > expected {
		fault = "many"
	}
	return t.Errorf(object.TypeError, "Too %s arguments for %s; actual %d, expected %d", fault, t.ReprOr(generic), actual, expected)
}

// spreadUnpackedTuples replaces each *tuple[a, b] with a, b.
func spreadUnpackedTuples(t *object.Thread, items []object.Value) (spread []object.Value, err error) {
	for _, item := range items {
		inner := object.Nil
		if item.Kind() != object.KindType {
			if inner, err = t.OptionalAttrString(item, "__typing_unpacked_tuple_args__"); err != nil {
				return nil, err
			}
		}
		if inner.Kind() == object.KindTuple {
			if parts := inner.Tuple().Items; len(parts) == 0 || !parts[len(parts)-1].Is(object.Ellipsis) {
				spread = append(spread, parts...)
				continue
			}
		}
		spread = append(spread, item)
	}
	return spread, nil
}

func isUnpackedTypeVarTuple(t *object.Thread, arg object.Value) (bool, error) {
	if arg.Kind() == object.KindType {
		return false, nil
	}
	flag, err := t.OptionalAttrString(arg, "__typing_is_unpacked_typevartuple__")
	if err != nil {
		return false, err
	}
	return t.Flag(flag, false)
}

// replace returns arg with values in place of the parameters.
func (a *typeArguments) replace(t *object.Thread, arg object.Value, values []object.Value) (object.Value, error) {
	subst, inner, err := parametersOf(t, arg)
	if err != nil || len(inner) == 0 {
		return arg, err
	}
	var given []object.Value
	for _, parameter := range inner {
		switch i := slices.IndexFunc(a.parameters.Items, parameter.Is); {
		case i < 0:
			given = append(given, parameter)
		case subst.IsNil() && t.TypeOf(parameter).Slots.Iter != nil && values[i].Kind() == object.KindTuple:
			given = append(given, values[i].Tuple().Items...)
		default:
			given = append(given, values[i])
		}
	}
	if !subst.IsNil() {
		return t.Call(subst, given[0])
	}
	if err := t.Enter(" while substituting type arguments"); err != nil {
		return object.Nil, err
	}
	defer t.Leave()
	return t.GetItem(arg, t.Tuple(given...))
}
