package generic

import "obtype/runtime/object"

// lazy is a value that a function computes on first use (PEP 695).
type lazy struct{ value, compute object.Value }

func (l *lazy) get(t *object.Thread, absent object.Value) (object.Value, error) {
	if l.value.IsNil() && !l.compute.IsNil() {
		value, err := t.Call(l.compute)
		if err != nil {
			return object.Nil, err
		}
		l.value = value
	}
	return l.value.Or(absent), nil
}

// variable is a TypeVar, ParamSpec or TypeVarTuple.
type variable struct {
	object.Header
	name                                    object.Value
	bound, constraints                      lazy
	covariant, contravariant, inferVariance bool
}

// paramSpecPart is P.args or P.kwargs.
type paramSpecPart struct {
	object.Header
	origin object.Value
}

var (
	typeVarType         = object.Declare[variable]("typing.TypeVar", nil)
	typeVarTupleType    = object.Declare[variable]("typing.TypeVarTuple", nil)
	paramSpecType       = object.Declare[variable]("typing.ParamSpec", nil)
	paramSpecArgsType   = object.Declare[paramSpecPart]("typing.ParamSpecArgs", nil)
	paramSpecKwargsType = object.Declare[paramSpecPart]("typing.ParamSpecKwargs", nil)
)

func init() {
	typeVarType.Define(func(b *object.Builder) {
		b.Doc("A type variable, such as the T of class Box[T]. It may have a bound or constraints.")
		b.Constructor("typevar(name, *constraints, bound=None, covariant=False, contravariant=False, infer_variance=False)", newTypeVar)
		b.Method("__typing_subst__($self, /, arg)", "", typingMethod("_typevar_subst"))
		defineVariable(b)
		defineVariance(b)
		b.GetSet("__bound__", "", variableBound, nil)
		b.GetSet("__constraints__", "", func(t *object.Thread, self object.Value) (object.Value, error) {
			return object.As[variable](self).constraints.get(t, t.Tuple())
		}, nil)
	})
	typeVarTupleType.Define(func(b *object.Builder) {
		b.Doc("A type variable that stands for any number of types, such as the Ts of class Array[*Ts].")
		b.Constructor("typevartuple(name)", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			v, err := newVariable(t, typeVarTupleType, "typevartuple", args[0], nil)
			return v.Value(), err
		})
		b.Slots.Repr, b.Slots.Iter = variableName, typeVarTupleIter
		b.Method("__typing_subst__($self, /, arg)", "", refusal("Substitution of bare TypeVarTuple is not supported"))
		b.Method("__typing_prepare_subst__($self, /, alias, args)", "", typingMethod("_typevartuple_prepare_subst"))
		defineVariable(b)
	})
	paramSpecType.Define(func(b *object.Builder) {
		b.Doc("A variable that stands for the parameters of a callable, such as the P of def wrap[**P].")
		b.Constructor("paramspec(name, *, bound=None, covariant=False, contravariant=False, infer_variance=False)",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				v, err := newVariable(t, paramSpecType, "paramspec", args[0], args[1:])
				return v.Value(), err
			})
		b.Method("__typing_subst__($self, /, arg)", "", typingMethod("_paramspec_subst"))
		b.Method("__typing_prepare_subst__($self, /, alias, args)", "", typingMethod("_paramspec_prepare_subst"))
		defineVariable(b)
		b.Member("__bound__", "", variableBound, nil)
		defineVariance(b)
		b.GetSet("args", "The positional parameters.", partMaker(paramSpecArgsType), nil)
		b.GetSet("kwargs", "The keyword parameters.", partMaker(paramSpecKwargsType), nil)
	})
	definePart(paramSpecArgsType, "args")
	definePart(paramSpecKwargsType, "kwargs")
}

var (
	variableName = field(func(v *variable) object.Value { return v.name })
	partOrigin   = field(func(p *paramSpecPart) object.Value { return p.origin })
)

func variableBound(t *object.Thread, self object.Value) (object.Value, error) {
	return object.As[variable](self).bound.get(t, object.None)
}

func defineVariable(b *object.Builder) {
	b.Method("__reduce__($self, /)", "", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return variableName(t, self)
	})
	refuseAsBase(b)
	b.Member("__name__", "", variableName, nil)
}

func refuseAsBase(b *object.Builder) {
	b.Method("__mro_entries__($self, bases, /)", "", refusal("Cannot subclass an instance of "+b.Type.ShortName()))
}

func defineVariance(b *object.Builder) {
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		v, sign := object.As[variable](self), "~"
		switch {
		case v.inferVariance:
			return v.name, nil
		case v.covariant:
			sign = "+"
		case v.contravariant:
			sign = "-"
		}
		return t.Str(sign + v.name.Str().S), nil
	}
	b.Slots.Binary[object.Or] = func(t *object.Thread, a, b object.Value) (object.Value, error) {
		return callTyping(t, "_make_union", a, b)
	}
	b.Member("__covariant__", "", field(func(v *variable) object.Value { return object.Bool(v.covariant) }), nil)
	b.Member("__contravariant__", "", field(func(v *variable) object.Value { return object.Bool(v.contravariant) }), nil)
	b.Member("__infer_variance__", "", field(func(v *variable) object.Value { return object.Bool(v.inferVariance) }), nil)
}

// newVariable takes the options bound, covariant, contravariant and infer_variance.
func newVariable(t *object.Thread, spec *object.Spec, function string, name object.Value, options object.Args) (v *variable, err error) {
	v = object.Make[variable](t, spec)
	if v.name = name; name.Kind() != object.KindStr {
		return v, t.ArgumentError(function, "argument 'name'", "str", name)
	}
	for i, flag := range [...]*bool{&v.covariant, &v.contravariant, &v.inferVariance} {
		if *flag, err = t.Flag(options.Opt(i+1), false); err != nil {
			return v, err
		}
	}
	switch bound := options.Opt(0); {
	case v.covariant && v.contravariant:
		return v, t.Errorf(object.ValueError, "Bivariant types are not supported.")
	case v.inferVariance && (v.covariant || v.contravariant):
		return v, t.Errorf(object.ValueError, "Variance cannot be specified with infer_variance.")
	case bound.IsNilOrNone() && spec == paramSpecType:
		v.bound.value = t.Type(object.NoneType).Value() // CPython checks even the default as a type
	case !bound.IsNilOrNone():
		if v.bound.value, err = callTyping(t, "_type_check", bound, t.Str("Bound must be a type.")); err != nil {
			return v, err
		}
	}
	return v, t.SetAttr(v.Value(), t.Name(object.NameModule), callerModule(t))
}

func newTypeVar(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	const named = 5
	v, err := newVariable(t, typeVarType, "typevar", args[0], args[1:])
	switch constraints := args[min(named, len(args)):]; {
	case err != nil || len(constraints) == 0:
	case len(constraints) == 1:
		err = t.Errorf(object.TypeError, "A single constraint is not allowed")
	case !v.bound.value.IsNil():
		err = t.Errorf(object.TypeError, "Constraints cannot be combined with bound=...")
	default:
		v.constraints.value = t.Tuple(constraints...)
	}
	return v.Value(), err
}

// callerModule returns the name of the module whose code is running.
func callerModule(t *object.Thread) object.Value {
	if t.Frame == nil || t.Frame.Func == nil {
		return object.None
	}
	return t.Frame.Func.Module.Or(object.None)
}

// unpacked returns *parameter for a TypeVarTuple, and any other parameter as it is.
func unpacked(t *object.Thread, parameter object.Value) (object.Value, error) {
	if !t.HasType(parameter, typeVarTupleType) {
		return parameter, nil
	}
	unpack, err := t.ImportFrom("typing", "Unpack")
	if err != nil {
		return object.Nil, err
	}
	return t.GetItem(unpack, parameter)
}

func unpackedAll(t *object.Thread, parameters []object.Value) (_ object.Value, err error) {
	all := t.MakeTuple(len(parameters))
	for i, parameter := range parameters {
		if all.Items[i], err = unpacked(t, parameter); err != nil {
			return object.Nil, err
		}
	}
	return all.Value(), nil
}

func typeVarTupleIter(t *object.Thread, self object.Value) (object.Value, error) {
	only, err := unpackedAll(t, []object.Value{self})
	if err != nil {
		return object.Nil, err
	}
	return t.Iter(only)
}

func partMaker(spec *object.Spec) object.UnaryFunc {
	return func(t *object.Thread, origin object.Value) (object.Value, error) {
		part := object.Make[paramSpecPart](t, spec)
		part.origin = origin
		return part.Value(), nil
	}
}

func definePart(spec *object.Spec, name string) {
	spec.Define(func(b *object.Builder) {
		b.Doc("The " + name + " of a ParamSpec, for annotating the parameter that collects them.")
		b.Constructor("paramspec"+name+"(origin)", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return partMaker(spec)(t, args[0])
		})
		b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
			origin := object.As[paramSpecPart](self).origin
			if t.HasType(origin, paramSpecType) {
				return t.Str(object.As[variable](origin).name.Str().S + "." + name), nil
			}
			return t.Sprintf("%s.%s", origin, name)
		}
		b.Slots.Compare = func(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
			if !op.IsEquality() || !t.HasType(other, spec) {
				return object.NotImplemented, nil
			}
			return t.Compare(op, object.As[paramSpecPart](self).origin, object.As[paramSpecPart](other).origin)
		}
		refuseAsBase(b)
		b.Member("__origin__", "", partOrigin, nil)
	})
}
