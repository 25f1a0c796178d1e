package functools

import "obtype/runtime/object"

// key is what cmp_to_key returns and, with an object wrapped, what that returns.
type key struct {
	object.Header
	compare, wrapped object.Value
}

var keyType = object.Declare[key]("functools.KeyWrapper", nil)

func init() {
	keyType.Define(func(b *object.Builder) {
		b.Member("obj", "The object that the key stands for.", func(_ *object.Thread, self object.Value) (object.Value, error) {
			return object.As[key](self).wrapped.Or(object.None), nil
		}, func(_ *object.Thread, self, wrapped object.Value) error {
			object.As[key](self).wrapped = wrapped
			return nil
		})
		b.Slots.Call = object.NewNativeDef("K(obj)", "", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return newKey(t, object.As[key](self).compare, args[0]), nil
		}).Call
		b.Slots.Compare, b.Slots.GetAttr = compareKeys, object.GenericGetAttr
	})
}

func newKey(t *object.Thread, compare, wrapped object.Value) object.Value {
	k := object.Make[key](t, keyType)
	k.compare, k.wrapped = compare, wrapped
	return k.Value()
}

func compareKeys(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if t.TypeOf(other) != t.TypeOf(self) {
		return object.Nil, t.Errorf(object.TypeError, "other argument must be K instance")
	}
	a, b := object.As[key](self).wrapped, object.As[key](other).wrapped
	if a.IsNil() || b.IsNil() {
		return object.Nil, t.Errorf(object.AttributeError, "object")
	}
	order, err := t.Call(object.As[key](self).compare, a, b)
	switch {
	case err != nil:
		return object.Nil, err
	case order.IsInt():
		return object.Bool(op.Holds(order.Int())), nil
	}
	return t.Compare(op, order, t.Int(0))
}
