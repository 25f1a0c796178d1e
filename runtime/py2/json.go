package py2

import (
	"obtype/runtime/codec"
	"obtype/runtime/modules/json"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

var jsonDialect = &json.Dialect{NewText: newUnicode, IsText: isUnicode, Decode: decodeJSONPart}

func init() {
	jsonDialect.Members = eachMember
	jsonDialect.Complain = func(t *thread, message string, document *object.Str, index int) error {
		_, err := callLibrary(t, "_json_decoder", "_complain", t.Str(message), document.Value(), t.Int(index))
		return err
	}
}

func defineJSONReading(m *module) error {
	json.SetDialect(m.t, jsonDialect)
	return taking("_json", "make_scanner", "_make_scanner")(m)
}

func defineJSONWriting(m *module) error {
	json.SetDialect(m.t, jsonDialect)
	m.function("encode_basestring(string, /)", "Return the JSON for a string, of the same type.", unary(func(t *thread, s value) (value, error) {
		return quoteJSON(t, s, false)
	}))
	m.function("encode_basestring_ascii(string, /)", "Return the JSON for a string, in ASCII.", unary(func(t *thread, s value) (value, error) {
		return quoteJSON(t, s, true)
	}))
	return taking("_json", "make_encoder", "_make_encoder")(m)
}

func quoteJSON(t *thread, v value, ascii bool) (_ value, err error) {
	if v.Kind() != object.KindStr {
		return typeError(t, "first argument must be a string, not %s", t.TypeName(v))
	}
	s := v.Str().S
	if ascii && isStr(v) && !v.Str().IsASCII() {
		if s, err = decode(t, v.Str(), "utf-8", codec.Strict); err != nil {
			return fail(err)
		}
	}
	return textResult(t, text.View(json.AppendQuoted(make([]byte, 0, len(s)+16), s, ascii)), !ascii && isUnicode(v)), nil
}

func decodeJSONPart(t *thread, document *object.Str, part string, encoding value) (string, error) {
	switch {
	case isUnicode(document.Value()) || encoding.IsNone() && text.IsASCII(part):
		return part, nil
	case encoding.IsNone():
		return decode(t, t.NewStr(part), "utf-8", codec.Strict)
	case encoding.Kind() != object.KindStr:
		return "", t.Errorf(object.TypeError, "encoding must be a string, not %s", t.TypeName(encoding))
	}
	return decode(t, t.NewStr(part), encoding.Str().S, codec.Strict)
}

func eachMember(t *thread, dict value, visit func(key, item value) error) error {
	if dict.Exact() != object.KindDict {
		return t.Each(dict, func(key value) error {
			item, err := t.GetItem(dict, key)
			if err != nil {
				return err
			}
			return visit(key, item)
		})
	}
	var it dictIterator
	for it.start(t, dict.Dict()); ; {
		e, err := it.next(t)
		if e == nil {
			return err
		} else if err := visit(e.Key, e.Value); err != nil {
			return err
		}
	}
}
