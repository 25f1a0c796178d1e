// Package generic holds the objects that stand for types in annotations:
// list[int], int | str, and the type parameters and aliases of module _typing.
package generic

import (
	"slices"

	"obtype/runtime/object"
)

// alias is a types.GenericAlias.
type alias struct {
	object.Header
	origin object.Value
	typeArguments
	starred bool // *tuple[int]
}

type aliasIterator struct {
	object.Header
	alias object.Value // Nil once exhausted
}

var (
	aliasType         = object.Implement[alias](object.GenericAliasType)
	aliasIteratorType = object.Declare[aliasIterator]("generic_alias_iterator", nil)
)

// ownAttributes are those that an alias does not take from its origin.
var ownAttributes = []string{
	"__class__", "__origin__", "__args__", "__unpacked__", "__parameters__",
	"__typing_unpacked_tuple_args__", "__mro_entries__", "__reduce_ex__", "__reduce__", "__copy__", "__deepcopy__",
}

func init() {
	aliasType.Define(func(b *object.Builder) {
		b.Doc("A class together with type arguments, such as list[int].")
		b.Constructor("GenericAlias(origin, args, /)", func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
			return newAlias(t, class.AsType(), args[0], args[1]).Value(), nil
		})
		s := b.Slots
		s.Repr, s.Hash, s.Compare, s.Call = aliasRepr, aliasHash, aliasCompare, aliasCall
		s.GetAttr, s.GetItem, s.Iter, s.Binary[object.Or] = aliasGetAttr, aliasGetItem, aliasIter, unite
		b.Method("__mro_entries__($self, bases, /)", "Stand for the origin among the bases of a class.",
			func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(object.As[alias](self).origin), nil
			})
		b.Method("__instancecheck__($self, instance, /)", "", refusal("isinstance() argument 2 cannot be a parameterized generic"))
		b.Method("__subclasscheck__($self, subclass, /)", "", refusal("issubclass() argument 2 cannot be a parameterized generic"))
		b.Method("__reduce__($self, /)", "", aliasReduce)
		b.Method("__dir__($self, /)", "", aliasDir)
		b.Member("__origin__", "", field(func(a *alias) object.Value { return a.origin }), nil)
		b.Member("__args__", "", field(func(a *alias) object.Value { return a.args.Value() }), nil)
		b.Member("__unpacked__", "", field(func(a *alias) object.Value { return object.Bool(a.starred) }), nil)
		b.GetSet("__parameters__", "The type variables in the arguments.", func(t *object.Thread, self object.Value) (object.Value, error) {
			return object.As[alias](self).parametersValue(t)
		}, nil)
		b.GetSet("__typing_unpacked_tuple_args__", "", func(t *object.Thread, self object.Value) (object.Value, error) {
			if a := object.As[alias](self); a.starred && a.origin.Is(t.Type(object.TupleType).Value()) {
				return a.args.Value(), nil
			}
			return object.None, nil
		}, nil)
	})
	aliasIteratorType.Define(func(b *object.Builder) {
		b.Slots.Iter, b.Slots.Next = object.SelfIter, aliasIteratorNext
		b.Method("__reduce__($self, /)", "", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return t.Tuple(t.Builtins.GetString("iter").Or(object.None), t.Tuple(object.As[aliasIterator](self).alias.Or(t.Tuple()))), nil
		})
	})
}

// field makes a getter that cannot fail.
func field[T any](get func(*T) object.Value) object.UnaryFunc {
	return func(_ *object.Thread, self object.Value) (object.Value, error) { return get(object.As[T](self)), nil }
}

// refusal makes a method that raises TypeError.
func refusal(message string) object.Native {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.Nil, t.Errorf(object.TypeError, "%s", message)
	}
}

func asTuple(t *object.Thread, v object.Value) *object.Tuple {
	if v.Kind() == object.KindTuple {
		return v.Tuple()
	}
	return t.NewTuple(v)
}

func newAlias(t *object.Thread, class *object.Type, origin, args object.Value) *alias {
	a := object.New[alias](t, class)
	a.origin, a.args = origin, asTuple(t, args)
	return a
}

func aliasRepr(t *object.Thread, self object.Value) (object.Value, error) {
	a, w := object.As[alias](self), typeWriter{t: t}
	if a.starred {
		w.WriteString("*")
	}
	w.item(a.origin)
	w.WriteString("[")
	if a.args.Len() == 0 {
		w.WriteString("()")
	}
	w.join(a.args.Items, ", ", func(arg object.Value) {
		if arg.Exact() != object.KindList {
			w.item(arg)
			return
		}
		w.WriteString("[") // the argument for a ParamSpec
		w.join(slices.Clone(arg.List().Items), ", ", w.item)
		w.WriteString("]")
	})
	w.WriteString("]")
	return w.result()
}

func aliasHash(t *object.Thread, self object.Value) (int64, error) {
	a := object.As[alias](self)
	origin, err := t.Hash(a.origin)
	if err != nil {
		return 0, err
	}
	args, err := t.Hash(a.args.Value())
	return origin ^ args, err
}

func aliasCompare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if !op.IsEquality() || !t.HasType(other, aliasType) {
		return object.NotImplemented, nil
	}
	a, b := object.As[alias](self), object.As[alias](other)
	if a.starred != b.starred {
		return object.Bool(op.Holds(1)), nil
	}
	return t.Compare(op, t.Tuple(a.origin, a.args.Value()), t.Tuple(b.origin, b.args.Value()))
}

func aliasCall(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	instance, err := t.CallKw(object.As[alias](self).origin, args, keywords)
	if err != nil {
		return object.Nil, err
	}
	err = t.SetAttr(instance, t.Intern("__orig_class__"), self)
	if err != nil && !t.Matches(err, object.AttributeError) && !t.Matches(err, object.TypeError) {
		return object.Nil, err
	}
	return instance, nil
}

func aliasGetAttr(t *object.Thread, self object.Value, name *object.Str) (object.Value, error) {
	if slices.Contains(ownAttributes, name.S) {
		return object.GenericGetAttr(t, self, name)
	}
	if err := t.Enter(" while getting an attribute"); err != nil {
		return object.Nil, err
	}
	defer t.Leave()
	return t.GetAttr(object.As[alias](self).origin, name)
}

func aliasGetItem(t *object.Thread, self, item object.Value) (object.Value, error) {
	a := object.As[alias](self)
	args, err := a.substitute(t, self, item)
	if err != nil {
		return object.Nil, err
	}
	result := newAlias(t, t.Type(aliasType), a.origin, t.Tuple(args...))
	result.starred = a.starred
	return result.Value(), nil
}

func aliasIter(t *object.Thread, self object.Value) (object.Value, error) {
	iterator := object.Make[aliasIterator](t, aliasIteratorType)
	iterator.alias = self
	return iterator.Value(), nil
}

func aliasIteratorNext(t *object.Thread, self object.Value) (object.Value, error) {
	iterator := object.As[aliasIterator](self)
	if iterator.alias.IsNil() {
		return object.Nil, nil
	}
	starred := object.As[alias](iterator.alias).copy(t)
	starred.starred, iterator.alias = true, object.Nil
	return starred.Value(), nil
}

// copy returns an exact alias with no star.
func (a *alias) copy(t *object.Thread) *alias {
	return newAlias(t, t.Type(aliasType), a.origin, a.args.Value())
}

func aliasReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	a := object.As[alias](self)
	if !a.starred {
		return t.Tuple(a.Type().Value(), t.Tuple(a.origin, a.args.Value())), nil
	}
	iterator, err := aliasIter(t, a.copy(t).Value())
	return t.Tuple(t.Builtins.GetString("next").Or(object.None), t.Tuple(iterator)), err
}

func aliasDir(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	listing, err := t.Dir(object.As[alias](self).origin)
	if err != nil {
		return object.Nil, err
	}
	names, err := t.Collect(listing)
	for _, name := range ownAttributes {
		if !slices.ContainsFunc(names, func(v object.Value) bool { return v.Kind() == object.KindStr && v.Str().S == name }) {
			names = append(names, t.Str(name))
		}
	}
	return t.NewList(names).Value(), err
}
