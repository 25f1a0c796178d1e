package generic

import "obtype/runtime/object"

var genericType = object.Declare[object.Header]("typing.Generic", nil)

func init() {
	genericType.Define(func(b *object.Builder) {
		b.Doc("The base of classes that take type arguments. class Box[T] inherits from Generic[T].")
		b.RawClassMethod("__class_getitem__", "Return the class with type arguments.",
			typingClassMethod("_generic_class_getitem", subscriptWithoutLibrary))
		b.RawClassMethod("__init_subclass__", "Collect the type variables of a subclass in its __parameters__.",
			typingClassMethod("_generic_init_subclass", initSubclassWithoutLibrary))
	})
	object.DeclareModule("_typing", func(m *object.ModuleBuilder) error {
		m.Doc("The parts of typing that the language itself needs.")
		m.Func("_idfunc($module, x, /)", "Return x.", func(_ *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return args[0], nil
		})
		for _, spec := range []*object.Spec{
			typeVarType, typeVarTupleType, paramSpecType, paramSpecArgsType, paramSpecKwargsType, typeAliasType, genericType,
		} {
			m.Type(spec)
		}
		return nil
	})
}

// callTyping calls a helper in the library's typing module, as CPython's own types do.
func callTyping(t *object.Thread, name string, args ...object.Value) (object.Value, error) {
	function, err := t.ImportFrom("typing", name)
	if err != nil {
		return object.Nil, err
	}
	return t.Call(function, args...)
}

func typingMethod(name string) object.Native {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return callTyping(t, name, append([]object.Value{self}, args...)...)
	}
}

func typingClassMethod(name string, withoutLibrary object.CallFunc) object.CallFunc {
	return func(t *object.Thread, class object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
		function, err := t.ImportFrom("typing", name)
		if t.Matches(err, object.ModuleNotFoundError) {
			return withoutLibrary(t, class, args, keywords)
		} else if err != nil {
			return object.Nil, err
		}
		return t.CallWithSelf(function, class, args, keywords)
	}
}

// The class statement must work with no library. Then Box[int] is a
// types.GenericAlias, which prints and inherits like typing's own.

func subscriptWithoutLibrary(t *object.Thread, class object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if err := t.CheckArgCount("__class_getitem__", len(args)-keywords.Len(), 1, 1); err != nil {
		return object.Nil, err
	}
	a := newAlias(t, t.Type(aliasType), class, args[0])
	parameters, err := t.OptionalAttrString(class, "__parameters__")
	if err == nil && parameters.Kind() == object.KindTuple {
		err = checkArity(t, class, a.args.Len(), parameters.Tuple().Len())
	}
	return a.Value(), err
}

func initSubclassWithoutLibrary(t *object.Thread, class object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	generic := t.Type(genericType).Value()
	super, err := t.Call(t.Type(object.SuperType).Value(), generic, class)
	if err != nil {
		return object.Nil, err
	}
	inherited, err := t.GetAttr(super, t.Intern("__init_subclass__"))
	if err != nil {
		return object.Nil, err
	}
	if _, err := t.CallKw(inherited, args, keywords); err != nil {
		return object.Nil, err
	}
	bases := asTuple(t, class.AsType().Dict.GetString("__orig_bases__").Or(t.Tuple())).Items
	if n := len(bases); n > 0 && t.HasType(bases[n-1], aliasType) && object.As[alias](bases[n-1]).origin.Is(generic) {
		bases = bases[n-1:] // Generic[...] fixes the order
	}
	parameters, err := collectParameters(t, bases)
	if err != nil {
		return object.Nil, err
	}
	return object.None, t.SetAttr(class, t.Intern("__parameters__"), t.Tuple(parameters...))
}
