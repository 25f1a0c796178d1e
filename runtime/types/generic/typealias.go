package generic

import "obtype/runtime/object"

// typeAlias is what a type statement makes.
type typeAlias struct {
	object.Header
	name, module object.Value
	typeParams   *object.Tuple
	value        lazy
}

var typeAliasType = object.Declare[typeAlias]("typing.TypeAliasType", nil)

func init() {
	typeAliasType.Define(func(b *object.Builder) {
		b.Doc("The name that a type statement gives to a type. Its value is computed on first use.")
		b.Constructor("typealias(name, value, *, type_params=())", newTypeAlias)
		name := field(func(a *typeAlias) object.Value { return a.name })
		b.Slots.Repr, b.Slots.GetItem, b.Slots.Binary[object.Or] = name, typeAliasGetItem, unite
		b.Method("__reduce__($self, /)", "", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return name(t, self)
		})
		b.Member("__name__", "", name, nil)
		b.GetSet("__parameters__", "", func(t *object.Thread, self object.Value) (object.Value, error) {
			return unpackedAll(t, object.As[typeAlias](self).typeParams.Items)
		}, nil)
		b.GetSet("__type_params__", "", field(func(a *typeAlias) object.Value { return a.typeParams.Value() }), nil)
		b.GetSet("__value__", "", func(t *object.Thread, self object.Value) (object.Value, error) {
			return object.As[typeAlias](self).value.get(t, object.None)
		}, nil)
		b.GetSet("__module__", "", field(func(a *typeAlias) object.Value { return a.module }), nil)
	})
}

func makeTypeAlias(t *object.Thread, name object.Value, typeParams *object.Tuple, value lazy) object.Value {
	a := object.Make[typeAlias](t, typeAliasType)
	a.name, a.module, a.typeParams, a.value = name, callerModule(t), typeParams, value
	return a.Value()
}

func newTypeAlias(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, typeParams := args[0], args.Opt(2).Or(t.Tuple())
	if name.Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("typealias", "argument 'name'", "str", name)
	}
	if typeParams.Kind() != object.KindTuple {
		return object.Nil, t.Errorf(object.TypeError, "type_params must be a tuple")
	}
	return makeTypeAlias(t, name, typeParams.Tuple(), lazy{value: args[1]}), nil
}

func typeAliasGetItem(t *object.Thread, self, item object.Value) (object.Value, error) {
	if object.As[typeAlias](self).typeParams.Len() == 0 {
		return object.Nil, t.Errorf(object.TypeError, "Only generic type aliases are subscriptable")
	}
	return newAlias(t, t.Type(aliasType), self, item).Value(), nil
}
