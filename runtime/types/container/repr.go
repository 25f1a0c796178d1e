package container

import (
	"strconv"

	"obtype/runtime/object"
)

// Text builds a repr. After its first error it does nothing more.
type Text struct {
	t     *object.Thread
	bytes []byte
	err   error
}

// NewText starts a repr.
func NewText(t *object.Thread, opening string) Text {
	return Text{t: t, bytes: append(make([]byte, 0, 32), opening...)}
}

// Write adds s.
func (w *Text) Write(s string) { w.bytes = append(w.bytes, s...) }

// Comma adds the separator that goes before item i.
func (w *Text) Comma(i int) {
	if i > 0 {
		w.Write(", ")
	}
}

// Repr adds repr(v).
func (w *Text) Repr(v object.Value) {
	switch {
	case w.err != nil:
	case v.IsInt():
		w.bytes = strconv.AppendInt(w.bytes, int64(v.Int()), 10)
	default:
		var s *object.Str
		if s, w.err = w.t.Repr(v); w.err == nil {
			w.err = w.t.CheckSize(len(w.bytes)+len(s.S), 1)
			w.Write(s.S)
		}
	}
}

// Items adds the reprs of items, reading the slice afresh at each step.
func (w *Text) Items(items *[]object.Value) {
	for i := 0; i < len(*items) && w.err == nil; i++ {
		w.Comma(i)
		w.Repr((*items)[i])
	}
}

// Keywords adds "name=repr" for each item, after the given number of other arguments.
func (w *Text) Keywords(keywords *object.Dict, written int) {
	for name, value := range keywords.All {
		var s *object.Str
		if w.err == nil {
			s, w.err = w.t.ToStr(name)
		}
		if w.err != nil {
			return
		}
		w.Comma(written)
		w.Write(s.S)
		w.Write("=")
		w.Repr(value)
		written++
	}
}

// Close adds the closing text and returns the str.
func (w *Text) Close(closing string) (object.Value, error) {
	if w.err != nil {
		return object.Nil, w.err
	}
	return w.t.StrFromBytes(append(w.bytes, closing...)), nil
}

// ReprItems is the reprs of items between an opening and a closing.
func ReprItems(t *object.Thread, opening string, items *[]object.Value, closing string) (object.Value, error) {
	w := NewText(t, opening)
	w.Items(items)
	return w.Close(closing)
}
