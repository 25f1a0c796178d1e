package shell

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strings"

	"obtype/runtime/object"
)

const plainText = "text/plain"

// richForms are the methods by which an object offers other forms than its repr.
var richForms = [...]struct{ method, mimeType string }{
	{"_repr_html_", "text/html"},
	{"_repr_markdown_", "text/markdown"},
	{"_repr_latex_", "text/latex"},
	{"_repr_svg_", "image/svg+xml"},
	{"_repr_png_", "image/png"},
	{"_repr_jpeg_", "image/jpeg"},
	{"_repr_pdf_", "application/pdf"},
	{"_repr_json_", "application/json"},
	{"_repr_javascript_", "application/javascript"},
}

// richMethod looks on the class only, as for a special method. A lesson that traces __getattr__
// then shows the learner's lookups, and none of ours.
func richMethod(t *object.Thread, v object.Value, name string) (object.Value, error) {
	method, err := t.LookupSpecial(v, t.Intern(name))
	if err != nil || method.IsNil() || !t.IsCallable(method) {
		return object.Nil, err
	}
	return method, nil
}

// displaysItself calls v's _ipython_display_, if it has one.
func displaysItself(t *object.Thread, v object.Value) (bool, error) {
	method, err := richMethod(t, v, "_ipython_display_")
	if !method.IsNil() {
		_, err = t.Call(method)
	}
	return !method.IsNil(), err
}

// represent returns every form of v. A rich form that fails is reported and left out.
func represent(t *object.Thread, v object.Value) (Display, error) {
	d := Display{Data: Bundle{}, Metadata: map[string]any{}}
	tolerate := func(err error) error {
		if t.Matches(err, object.ExceptionType) {
			if !t.Matches(err, object.NotImplementedError) {
				complain(t, err)
			}
			return nil
		}
		return err
	}
	if err := tolerate(addBundle(t, d, v)); err != nil {
		return d, err
	}
	for _, form := range richForms {
		if d.Data[form.mimeType] == nil {
			if err := tolerate(addRichForm(t, d, v, form.method, form.mimeType)); err != nil {
				return d, err
			}
		}
	}
	if d.Data[plainText] == nil {
		text, err := t.Repr(v)
		if err != nil {
			return d, err
		}
		d.Data[plainText] = t.Readable(text)
	}
	return d, nil
}

func addBundle(t *object.Thread, d Display, v object.Value) error {
	method, err := richMethod(t, v, "_repr_mimebundle_")
	if method.IsNil() {
		return err
	}
	result, err := t.CallKw(method, []object.Value{object.None, object.None}, t.NewTuple(t.Str("include"), t.Str("exclude")))
	if err != nil || result.IsNone() {
		return err
	}
	data, metadata := splitMetadata(result)
	if err := addForms(t, d.Data, data); err != nil {
		return err
	}
	return addItems(t, d.Metadata, metadata)
}

func addRichForm(t *object.Thread, d Display, v object.Value, name, mimeType string) error {
	method, err := richMethod(t, v, name)
	if method.IsNil() {
		return err
	}
	result, err := t.Call(method)
	if err != nil || result.IsNone() {
		return err
	}
	form, metadata := splitMetadata(result)
	if err := addForm(t, d.Data, mimeType, form); err != nil || metadata.IsNilOrNone() {
		return err
	}
	own := map[string]any{}
	d.Metadata[mimeType] = own
	return addItems(t, own, metadata)
}

// splitMetadata takes apart the pair that a method may return in place of a form.
func splitMetadata(result object.Value) (form, metadata object.Value) {
	if result.Kind() == object.KindTuple && result.Tuple().Len() == 2 {
		return result.Tuple().Items[0], result.Tuple().Items[1]
	}
	return result, object.Nil
}

// addForms adds a dict of forms by MIME type.
func addForms(t *object.Thread, data Bundle, forms object.Value) error {
	if forms.Kind() != object.KindDict {
		return t.Errorf(object.TypeError, "a MIME bundle must be a dict, not %s", t.TypeName(forms))
	}
	for mimeType, form := range forms.Dict().All {
		if mimeType.Kind() != object.KindStr {
			return t.Errorf(object.TypeError, "a MIME type must be a str, not %s", t.TypeName(mimeType))
		}
		if err := addForm(t, data, mimeType.Str().S, form); err != nil {
			return err
		}
	}
	return nil
}

// addForm checks a form, since one of the wrong type would make the saved notebook invalid.
func addForm(t *object.Thread, data Bundle, mimeType string, form object.Value) error {
	isText := strings.HasPrefix(mimeType, "text/") || strings.HasSuffix(mimeType, "xml") || strings.HasSuffix(mimeType, "script")
	switch kind := form.Kind(); {
	case strings.HasSuffix(mimeType, "json"):
		value, err := toJSON(t, form, 0)
		if err != nil {
			return err
		}
		data[mimeType] = value
	case kind == object.KindStr:
		data[mimeType] = t.Readable(form.Str())
	case kind == object.KindBytes && isText:
		data[mimeType] = form.Bytes().S
	case kind == object.KindBytes:
		data[mimeType] = base64.StdEncoding.EncodeToString([]byte(form.Bytes().S))
	default:
		return t.Errorf(object.TypeError, "the %s form must be str or bytes, not %s", mimeType, t.TypeName(form))
	}
	return nil
}

// addItems adds the items of a dict, which may also be None or absent, to a JSON object.
func addItems(t *object.Thread, items map[string]any, dict object.Value) error {
	if dict.IsNilOrNone() {
		return nil
	}
	if dict.Kind() != object.KindDict {
		return t.Errorf(object.TypeError, "metadata must be a dict, not %s", t.TypeName(dict))
	}
	return addItemsAt(t, items, dict.Dict(), 0)
}

func addItemsAt(t *object.Thread, items map[string]any, dict *object.Dict, depth int) error {
	for key, value := range dict.Copy(t).All {
		name, err := t.ToStr(key)
		if err != nil {
			return err
		}
		if items[name.S], err = toJSON(t, value, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func toJSON(t *object.Thread, v object.Value, depth int) (any, error) {
	const maxDepth = 200
	if depth > maxDepth {
		return nil, t.Errorf(object.ValueError, "JSON to display must not contain itself, or nest more than %d deep", maxDepth)
	}
	switch kind := v.Kind(); {
	case v.IsNone():
		return nil, nil
	case v.IsBool():
		return v.IsTrue(), nil
	case kind == object.KindStr:
		return v.Str().S, nil
	case kind == object.KindInt:
		return json.Number(v.Big().String()), nil
	case kind == object.KindFloat && (math.IsNaN(v.Real()) || math.IsInf(v.Real(), 0)):
		return nil, t.Errorf(object.ValueError, "Out of range float values are not JSON compliant")
	case kind == object.KindFloat:
		return v.Real(), nil
	case kind == object.KindDict:
		items := map[string]any{}
		return items, addItemsAt(t, items, v.Dict(), depth)
	case kind == object.KindList || kind == object.KindTuple:
		items := []any{}
		err := t.Each(v, func(item object.Value) error {
			converted, err := toJSON(t, item, depth+1)
			items = append(items, converted)
			return err
		})
		return items, err
	}
	return nil, t.Errorf(object.TypeError, "Object of type %s is not JSON serializable", t.TypeName(v))
}
