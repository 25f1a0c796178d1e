package codec

import (
	"slices"
	"strings"

	"obtype/runtime/object"
)

// registry holds one interpreter's search functions and error handlers.
type registry struct {
	searchers []object.Value
	found     *object.Dict
	handlers  *object.Dict
	started   bool
}

// searchPath returns the registry once package encodings has had its turn to
// come first. Waiting until now keeps that import out of start-up.
func searchPath(t *object.Thread) (*registry, error) {
	r := object.State[registry](t)
	if !r.started {
		r.started, r.found = true, t.NewDict()
		if _, err := t.Import("encodings"); err != nil {
			r.started = false
			return nil, err
		}
	}
	return r, nil
}

// Register adds a search function.
func Register(t *object.Thread, search object.Value) error {
	if !t.IsCallable(search) {
		return t.Errorf(object.TypeError, "argument must be callable")
	}
	r, err := searchPath(t)
	if err == nil {
		r.searchers = append(r.searchers, search)
	}
	return err
}

// Unregister removes a search function, if it is registered.
func Unregister(t *object.Thread, search object.Value) {
	r := object.State[registry](t)
	if i := slices.IndexFunc(r.searchers, search.Is); i >= 0 {
		r.searchers = slices.Delete(r.searchers, i, i+1)
		r.found.Clear()
	}
}

// normalize puts a name in lower case, with one underscore for each run of punctuation inside it.
func normalize(encoding string) string {
	return strings.Join(strings.FieldsFunc(strings.Map(foldName, encoding), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.'
	}), "_")
}

// Lookup is codecs.lookup.
func Lookup(t *object.Thread, encoding string) (object.Value, error) {
	r, err := searchPath(t)
	if err != nil {
		return object.Nil, err
	}
	if info := r.found.GetString(encoding); !info.IsNil() {
		return info, nil // the name is normal already
	}
	name := t.NewStr(normalize(encoding))
	if info := r.found.GetStr(name); !info.IsNil() {
		return info, nil
	}
	for i := 0; i < len(r.searchers); i++ {
		info, err := t.Call(r.searchers[i], name.Value())
		switch {
		case err != nil:
			return object.Nil, err
		case info.IsNone():
			continue
		case info.Kind() != object.KindTuple || info.Tuple().Len() != 4:
			return object.Nil, t.Errorf(object.TypeError, "codec search functions must return 4-tuples")
		}
		r.found.SetStr(name, info)
		return info, nil
	}
	return object.Nil, t.Errorf(object.LookupError, "unknown encoding: %s", encoding)
}

// LookupText is Lookup for a codec between str and bytes; instead names what takes any other.
func LookupText(t *object.Thread, encoding, instead string) (object.Value, error) {
	info, err := Lookup(t, encoding)
	if err != nil {
		return object.Nil, err
	}
	mark, err := t.GetAttrString(info, "_is_text_encoding")
	if err != nil && !t.Matches(err, object.AttributeError) {
		return object.Nil, err
	}
	isText, err := t.Flag(mark, true)
	if err == nil && !isText {
		err = t.Errorf(object.LookupError, "'%s' is not a text encoding; use %s to handle arbitrary codecs", encoding, instead)
	}
	if err != nil {
		return object.Nil, err
	}
	return info, nil
}

// Direction picks one of the two functions of a registered codec.
type Direction int

// The directions, in the order of a CodecInfo.
const (
	Encoding Direction = iota
	Decoding
)

// Apply runs the codec that Lookup found; errors may be Nil.
func (d Direction) Apply(t *object.Thread, info, input object.Value, encoding string, errors object.Value) (object.Value, error) {
	args := []object.Value{input, errors}
	if errors.IsNil() {
		args = args[:1]
	}
	result, err := t.Call(info.Tuple().Items[d], args...)
	if err != nil {
		return object.Nil, t.AddNote(err, [...]string{"encoding", "decoding"}[d]+" with '"+encoding+"' codec failed")
	}
	if result.Kind() != object.KindTuple || result.Tuple().Len() != 2 {
		return object.Nil, t.Errorf(object.TypeError, "%s", [...]string{
			"encoder must return a tuple (object, integer)", "decoder must return a tuple (object,integer)"}[d])
	}
	return result.Tuple().Items[0], nil
}

func errorHandlers(t *object.Thread) *object.Dict {
	r := object.State[registry](t)
	if r.handlers == nil {
		r.handlers = t.NewDict()
		for _, h := range standardHandlers() {
			def := object.NewNativeDef(h.function+"(exception, /)", h.doc, h.call)
			r.handlers.SetString(t, h.name, t.NewBuiltin(def, object.Nil).Value())
		}
	}
	return r.handlers
}

// RegisterError is codecs.register_error.
func RegisterError(t *object.Thread, name string, handler object.Value) error {
	if !t.IsCallable(handler) {
		return t.Errorf(object.TypeError, "handler must be callable")
	}
	errorHandlers(t).SetString(t, name, handler)
	return nil
}

// LookupError is codecs.lookup_error.
func LookupError(t *object.Thread, name string) (object.Value, error) {
	if handler := errorHandlers(t).GetString(name); !handler.IsNil() {
		return handler, nil
	}
	return object.Nil, t.Errorf(object.LookupError, "unknown error handler name '%s'", name)
}
