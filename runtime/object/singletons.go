package object

func init() {
	NoneType.Define(func(b *Builder) {
		const hashOfNone = 0xFCA86420
		defineSingleton(b, None, "None", "NoneType")
		b.Slots.Hash = func(*Thread, Value) (int64, error) { return hashOfNone, nil }
		b.Slots.Compare = objectCompare
		b.Slots.Bool = func(*Thread, Value) (bool, error) { return false, nil }
	})
	EllipsisType.Define(func(b *Builder) { defineSingleton(b, Ellipsis, "Ellipsis", "EllipsisType") })
	NotImplementedType.Define(func(b *Builder) {
		defineSingleton(b, NotImplemented, "NotImplemented", "NotImplementedType")
		b.Slots.Bool = func(t *Thread, _ Value) (bool, error) {
			return true, t.Warnf(DeprecationWarning, "NotImplemented should not be used in a boolean context")
		}
	})
}

func defineSingleton(b *Builder, instance Value, name, typeName string) {
	b.Slots.Repr = func(t *Thread, _ Value) (Value, error) { return t.Str(name), nil }
	b.Slots.New = func(t *Thread, _ *Type, args []Value, _ *Tuple) (Value, error) {
		if len(args) > 0 {
			return Nil, t.Errorf(TypeError, "%s takes no arguments", typeName)
		}
		return instance, nil
	}
	if !instance.IsNone() {
		b.Method("__reduce__($self, /)", "Tell pickle the object's name.", func(t *Thread, _ Value, _ Args) (Value, error) { return t.Str(name), nil })
	}
}
