package json

import "obtype/runtime/object"

// Dialect is what Python 2 does differently, where a str holds bytes and text has a type of its own.
type Dialect struct {
	// NewText makes a string that has been read.
	NewText func(t *object.Thread, s string) object.Value
	// IsText tells such a string from one of bytes.
	IsText func(v object.Value) bool
	// Decode returns the text of some of a document. The encoding is the decoder's attribute of that name.
	Decode func(t *object.Thread, document *object.Str, part string, encoding object.Value) (string, error)
	// Complain returns the error for a fault in a document, given Python 3's message.
	Complain func(t *object.Thread, message string, document *object.Str, index int) error
	// Members visits the keys and values of a dict that is being written.
	Members func(t *object.Thread, dict object.Value, visit func(key, item object.Value) error) error
}

type settings struct {
	dialect *Dialect `ref:"-"`
}

// SetDialect applies to the scanners and encoders that a world makes from now on.
func SetDialect(t *object.Thread, d *Dialect) { object.State[settings](t).dialect = d }

// isBare reports whether a dialect's string can stand among the other bytes of the output.
func isBare(v value) bool { return v.IsExactStr() && v.Str().IsASCII() }

// writeApart gives a dialect's string a chunk of its own, so that joining the chunks settles the type of the result.
func (w *writer) writeApart(s value) {
	if isBare(s) {
		w.write(s.Str().S)
		return
	}
	w.chunks, w.out = append(w.chunks, w.t.CopyStr(w.out), s), w.out[:0]
}

// members is the content of an object, in a dialect.
func (w *writer) members(dict value) error {
	if dict.Dict().Len() == 0 {
		return nil
	}
	first := true
	return w.dialect.Members(w.t, dict, func(key, item value) (err error) {
		if key.Kind() == object.KindInt {
			key, err = object.StrResult(w.t.ToStr(key))
		} else if key.Kind() != object.KindStr {
			key, err = w.keyText(key)
		}
		if key.IsNil() {
			return err
		}
		if !first {
			w.separate(w.itemSeparator)
		}
		first = false
		return w.pair(key, item)
	})
}
