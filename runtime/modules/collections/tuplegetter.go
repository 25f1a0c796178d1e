package collections

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// TupleGetter is the descriptor of a named tuple's field.
type TupleGetter struct {
	object.Header
	Index int
}

var tupleGetterType = object.Declare[TupleGetter]("collections._tuplegetter", nil)

func init() {
	tupleGetterType.Define(func(b *object.Builder) {
		doc := b.Field("__doc__", "")
		describe := func(t *object.Thread, self object.Value) (index, text object.Value) {
			return t.Int(object.As[TupleGetter](self).Index), self.Header().Slot(doc).Or(object.None)
		}
		b.Constructor("_tuplegetter(index, doc, /)", func(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
			g := object.New[TupleGetter](t, class.AsType())
			*g.Slot(doc) = args[1]
			g.Index, err = t.ToInt(args[0])
			return object.OrError(g.Value(), err)
		})
		b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
			index, text := describe(t, self)
			return t.Sprintf("_tuplegetter(%s, %s)", index, text)
		}
		b.Slots.Get = getField
		b.Slots.Field = func(self object.Value) int { return object.As[TupleGetter](self).Index }
		b.Slots.Set = func(t *object.Thread, _, _, value object.Value) error {
			if value.IsNil() {
				return t.Errorf(object.AttributeError, "can't delete attribute")
			}
			return t.Errorf(object.AttributeError, "can't set attribute")
		}
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Tuple(container.Class(t, self), t.Tuple(describe(t, self))), nil
		})
	})
}

func getField(t *object.Thread, self, instance, _ object.Value) (object.Value, error) {
	switch index := object.As[TupleGetter](self).Index; {
	case instance.IsNilOrNone():
		return self, nil
	case instance.Kind() != object.KindTuple:
		return object.Nil, t.Errorf(object.TypeError,
			"descriptor for index '%d' for tuple subclasses doesn't apply to '%s' object", index, t.TypeName(instance))
	case index < 0 || index >= instance.Tuple().Len():
		return object.Nil, t.Errorf(object.IndexError, "tuple index out of range")
	default:
		return instance.Tuple().Items[index], nil
	}
}
