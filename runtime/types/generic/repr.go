package generic

import (
	"strings"

	"obtype/runtime/object"
)

// typeWriter spells types as annotations do. After an error it does nothing.
type typeWriter struct {
	strings.Builder
	t   *object.Thread
	err error
}

func (w *typeWriter) result() (object.Value, error) {
	if w.err != nil {
		return object.Nil, w.err
	}
	return w.t.Str(w.String()), nil
}

func (w *typeWriter) join(items []object.Value, separator string, write func(object.Value)) {
	for i, item := range items {
		if i > 0 {
			w.WriteString(separator)
		}
		write(item)
	}
}

func (w *typeWriter) attribute(v object.Value, name string) (found object.Value) {
	if w.err == nil {
		found, w.err = w.t.OptionalAttrString(v, name)
	}
	return found
}

func (w *typeWriter) convert(v object.Value, to func(object.Value) (*object.Str, error)) {
	if w.err != nil {
		return
	}
	var text *object.Str
	if text, w.err = to(v); w.err == nil {
		w.WriteString(text.S)
	}
}

// item writes a class by its name, and anything else by its repr.
func (w *typeWriter) item(v object.Value) {
	if v.Is(object.Ellipsis) {
		w.WriteString("...")
		return
	}
	if w.attribute(v, "__origin__").IsNil() || w.attribute(v, "__args__").IsNil() {
		if name := w.attribute(v, "__qualname__"); !name.IsNil() {
			if module := w.attribute(v, "__module__"); !module.IsNilOrNone() {
				if module.Kind() != object.KindStr || module.Str().S != "builtins" {
					w.convert(module, w.t.ToStr)
					w.WriteString(".")
				}
				w.convert(name, w.t.ToStr)
				return
			}
		}
	}
	w.convert(v, w.t.Repr)
}
