// Package json is _json, the fast scanner and encoder that the json module looks for.
package json

import "obtype/runtime/object"

type (
	thread = object.Thread
	value  = object.Value
)

func init() {
	object.DeclareModule("_json", func(m *object.ModuleBuilder) error {
		m.Doc("Native parts of the json module.")
		m.Func("encode_basestring_ascii($module, string, /)", "Return the JSON for a string, in ASCII.", quoter(true))
		m.Func("encode_basestring($module, string, /)", "Return the JSON for a string.", quoter(false))
		m.Func("scanstring($module, string, end, strict=True, /)",
			"Decode the JSON string whose opening quote is just before end. Return it and the index after its closing quote.",
			scanString).Worded(object.Takes)
		m.Set("make_scanner", m.T.Type(scannerType).Value())
		m.Set("make_encoder", m.T.Type(encoderType).Value())
		return nil
	})
}

func requireStr(t *thread, v value) error {
	if v.Kind() != object.KindStr {
		return t.Errorf(object.TypeError, "first argument must be a string, not %s", t.TypeName(v))
	}
	return nil
}

// member exposes a field of a T.
func member[T any](b *object.Builder, name string, get func(*T) value) {
	b.Member(name, name, func(_ *thread, self value) (value, error) { return get(object.As[T](self)), nil }, nil)
}
