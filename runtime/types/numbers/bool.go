package numbers

import (
	"obtype/runtime/numeric"
	"obtype/runtime/object"
)

func init() { object.BoolType.Define(defineBool) }

func defineBool(b *object.Builder) {
	b.Doc("bool(x) -> bool\n\nThe truth of x. This subclass of int has two instances, True and False,\nand cannot be subclassed.")
	b.Constructor("bool(x=False, /)", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		truth, err := t.Flag(args.Opt(0), false)
		if err != nil {
			return object.Nil, err
		}
		return object.Bool(truth), nil
	})
	b.Slots.Repr, b.Slots.Invert = boolRepr, boolInvert
	for _, op := range [...]object.BinaryOp{object.And, object.Or, object.Xor} {
		onInts := intOperator(op)
		b.Slots.Binary[op] = func(t *object.Thread, x, y object.Value) (object.Value, error) {
			result, err := onInts(t, x, y)
			if x.IsBool() && y.IsBool() {
				result = object.Bool(result.Int() != 0)
			}
			return result, err
		}
	}
}

var nameTrue, nameFalse = object.NewName("True"), object.NewName("False")

func boolRepr(t *object.Thread, self object.Value) (object.Value, error) {
	if self.IsTrue() {
		return t.Name(nameTrue).Value(), nil
	}
	return t.Name(nameFalse).Value(), nil
}

func boolInvert(t *object.Thread, self object.Value) (object.Value, error) {
	err := t.Warnf(object.DeprecationWarning, "%s", numeric.BoolInversionWarning)
	if err != nil {
		return object.Nil, err
	}
	return intInvert(t, self)
}
