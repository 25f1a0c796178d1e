package runtime

import (
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

func init() {
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Doc("The functions, types, constants and exceptions that every program can use without importing them.")
		m.Set("None", object.None)
		m.Set("Ellipsis", object.Ellipsis)
		m.Set("NotImplemented", object.NotImplemented)
		m.Set("False", object.False)
		m.Set("True", object.True)
		m.Set("__debug__", object.True)
		for _, spec := range []*object.Spec{
			object.BoolType, object.ByteArrayType, object.BytesType, object.ClassMethodType, object.ComplexType,
			object.DictType, object.FloatType, object.FrozenSetType, object.PropertyType, object.IntType,
			object.ListType, object.ObjectType, object.RangeType, object.SetType, object.SliceType,
			object.StaticMethodType, object.StrType, object.SuperType, object.TupleType, object.TypeType,
		} {
			m.Type(spec)
		}
		return exceptions.AddBuiltins(m)
	})
}

// The order of CPython's builtins, before and after the exceptions.
const (
	firstBuiltins = `__name__ __doc__ __package__ __loader__ __spec__ __build_class__ __import__ abs all any ascii bin
breakpoint callable chr compile delattr dir divmod eval exec format getattr globals hasattr hash hex id input isinstance
issubclass iter aiter len locals max min next anext oct ord pow print repr round setattr sorted sum vars None Ellipsis
NotImplemented False True bool memoryview bytearray bytes classmethod complex dict enumerate filter float frozenset
property int list map object range reversed set slice staticmethod str super tuple type zip __debug__`
	lastBuiltins = "open quit exit copyright credits license help"
)

// arrangeBuiltins hides the order in which packages happened to add their names.
func arrangeBuiltins(t *object.Thread) {
	added := t.Builtins.Copy(t)
	t.Builtins.Clear()
	for name := range strings.FieldsSeq(firstBuiltins) {
		if value := added.GetString(name); !value.IsNil() {
			t.Builtins.SetString(t, name, value)
		}
	}
	for name, value := range added.All {
		t.Builtins.SetStr(name.Str(), value)
	}
	for name := range strings.FieldsSeq(lastBuiltins) {
		if value := t.Builtins.DeleteStr(t.Intern(name)); !value.IsNil() {
			t.Builtins.SetString(t, name, value)
		}
	}
}
