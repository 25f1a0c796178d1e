package json

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// encoder holds the settings of a JSONEncoder.
type encoder struct {
	object.Header
	markers, fallback, quote, indent value
	keySeparator, itemSeparator      *object.Str
	sortKeys, skipKeys, allowNaN     bool
	// nativeQuote says that quote is one of this module's two functions, and ascii which.
	nativeQuote, ascii bool
	settings
}

var encoderType = object.Declare[encoder]("_json.Encoder", nil)

func init() {
	encoderType.Define(func(b *object.Builder) {
		b.Doc("Encodes one value as JSON.")
		b.Constructor("make_encoder(markers, default, encoder, indent, key_separator, item_separator, sort_keys, skipkeys, allow_nan)", newEncoder)
		b.Slots.Call = object.NewNativeDef("_iterencode(obj, _current_indent_level)", "", encode).Call
		member(b, "markers", func(e *encoder) value { return e.markers })
		member(b, "default", func(e *encoder) value { return e.fallback })
		member(b, "encoder", func(e *encoder) value { return e.quote })
		member(b, "indent", func(e *encoder) value { return e.indent })
		member(b, "key_separator", func(e *encoder) value { return e.keySeparator.Value() })
		member(b, "item_separator", func(e *encoder) value { return e.itemSeparator.Value() })
		member(b, "sort_keys", func(e *encoder) value { return object.Bool(e.sortKeys) })
		member(b, "skipkeys", func(e *encoder) value { return object.Bool(e.skipKeys) })
	})
}

func newEncoder(t *thread, class value, args object.Args) (_ value, err error) {
	for i := 4; i <= 5; i++ {
		if args[i].Kind() != object.KindStr {
			return object.Nil, t.ArgumentError("make_encoder", "argument "+strconv.Itoa(i+1), "str", args[i])
		}
	}
	e := object.New[encoder](t, class.AsType())
	for i, flag := range [...]*bool{&e.sortKeys, &e.skipKeys, &e.allowNaN} {
		if *flag, err = t.Truth(args[6+i]); err != nil {
			return object.Nil, err
		}
	}
	if !args[0].IsNone() && args[0].Kind() != object.KindDict {
		return object.Nil, t.Errorf(object.TypeError, "make_encoder() argument 1 must be dict or None, not %s", t.TypeName(args[0]))
	}
	e.markers, e.fallback, e.quote, e.indent = args[0], args[1], args[2], args[3]
	e.settings = *object.State[settings](t)
	e.keySeparator, e.itemSeparator = args[4].Str(), args[5].Str()
	if t.HasType(e.quote, object.BuiltinType) {
		name := object.As[object.Builtin](e.quote).Def.Name
		e.ascii = name == "encode_basestring_ascii"
		e.nativeQuote = e.ascii || name == "encode_basestring"
	}
	return e.Value(), nil
}

// writer is one encoding.
type writer struct {
	*encoder
	t    *thread
	out  []byte
	open []value // the containers being written, outermost first
	// sorted holds the items of the open dicts whose keys are sorted.
	sorted []object.DictEntry
	chunks []value // what came before out; see writeApart
}

func encode(t *thread, self value, args object.Args) (value, error) {
	if _, err := t.ToInt(args[1]); err != nil {
		return object.Nil, err
	}
	w := spareWriters.Get().(*writer)
	w.encoder, w.t = object.As[encoder](self), t
	result, err := object.Nil, w.value(args[0])
	if err == nil {
		if last := t.CopyStr(w.out); w.chunks == nil {
			result = t.Tuple(last)
		} else {
			result = t.Tuple(append(w.chunks, last)...)
		}
	}
	*w = writer{out: container.Kept(w.out), open: w.open, sorted: container.Kept(w.sorted)}
	spareWriters.Put(w)
	return result, err
}

var spareWriters = sync.Pool{New: func() any { return new(writer) }}

func (w *writer) write(s string) { w.out = append(w.out, s...) }

// separate is write for what is usually one or two bytes.
func (w *writer) separate(separator *object.Str) {
	switch s := separator.S; {
	case w.dialect != nil:
		w.writeApart(separator.Value())
	case len(s) == 1:
		w.out = append(w.out, s[0])
	case len(s) == 2:
		w.out = append(w.out, s[0], s[1])
	default:
		w.write(s)
	}
}

func (w *writer) value(v value) error {
	switch kind := v.Kind(); kind {
	case object.KindStr:
		return w.string(v)
	case object.KindList, object.KindTuple:
		if w.dialect != nil && kind == object.KindTuple && !w.t.HasType(v, object.TupleType) {
			break // its struct_time is no tuple
		}
		return w.nested(v, (*writer).array)
	case object.KindDict:
		return w.nested(v, (*writer).object)
	}
	if done, err := w.scalar(v); done {
		return err
	}
	return w.nested(v, (*writer).other)
}

// scalar writes None, a bool or a number, and reports whether v was one.
func (w *writer) scalar(v value) (bool, error) {
	switch {
	case v.IsInt():
		w.out = format.AppendInt(w.out, v.Int())
	case v.IsNone():
		w.write("null")
	case v.IsBool():
		w.out = strconv.AppendBool(w.out, v.IsTrue())
	case v.Kind() == object.KindInt && w.dialect != nil:
		digits, err := w.t.ToStr(v)
		if err != nil {
			return true, err
		}
		w.writeApart(digits.Value())
	case v.Kind() == object.KindInt:
		digits, err := w.t.Type(object.IntType).Slots.Repr(w.t, v)
		if err != nil {
			return true, err
		}
		w.write(digits.Str().S)
	case v.Kind() == object.KindFloat:
		return true, w.float(v)
	default:
		return false, nil
	}
	return true, nil
}

func (w *writer) float(v value) error {
	switch f := v.Real(); {
	case !math.IsNaN(f) && !math.IsInf(f, 0):
		w.out = format.AppendFloat(w.out, f)
	case !w.allowNaN:
		return w.t.Errorf(object.ValueError, "Out of range float values are not JSON compliant: %s", w.t.ReprOr(v))
	case f > 0:
		w.write("Infinity")
	case f < 0:
		w.write("-Infinity")
	default:
		w.write("NaN")
	}
	return nil
}

func (w *writer) string(v value) error {
	if w.nativeQuote && (w.dialect == nil || isBare(v)) {
		w.out = AppendQuoted(w.out, v.Str().S, w.ascii)
		return nil
	}
	quoted, err := w.t.Call(w.quote, v)
	if err != nil {
		return err
	}
	if quoted.Kind() != object.KindStr {
		return w.t.Errorf(object.TypeError, "encoder() must return a string, not %s", w.t.TypeName(quoted))
	}
	if w.dialect != nil {
		w.writeApart(quoted)
	} else {
		w.write(quoted.Str().S)
	}
	return nil
}

func (w *writer) nested(v value, write func(*writer, value) error) error {
	t := w.t
	if !w.markers.IsNone() && slices.ContainsFunc(w.open, v.Is) {
		return t.Errorf(object.ValueError, "Circular reference detected")
	}
	err := t.Poll()
	if err == nil {
		err = t.CheckSize(len(w.out), 1)
	}
	if err == nil {
		err = t.Enter(" while encoding a JSON object")
	}
	if err != nil {
		return err
	}
	w.open = append(w.open, v)
	t.Reserve(1)[0] = v
	err = write(w, v)
	t.Release(1)
	w.open[len(w.open)-1] = object.Nil
	w.open = w.open[:len(w.open)-1]
	t.Leave()
	return err
}

func (w *writer) other(v value) error {
	substitute, err := w.t.Call(w.fallback, v)
	if err != nil {
		return err
	}
	return w.value(substitute)
}

// itemsOf is asked at each step, since a list may change meanwhile.
func itemsOf(sequence value) []value {
	if sequence.Kind() == object.KindList {
		return sequence.List().Items
	}
	return sequence.Tuple().Items
}

func (w *writer) array(v value) error {
	if exact := v.Exact(); exact != object.KindList && exact != object.KindTuple {
		iterator, err := w.t.Iter(v) // so that its __len__ is not asked
		if err != nil {
			return err
		}
		items, err := w.t.Collect(iterator)
		if err != nil {
			return err
		}
		v = w.t.NewList(items).Value()
	}
	w.out = append(w.out, '[')
	for i := 0; i < len(itemsOf(v)); i++ {
		if i > 0 {
			w.separate(w.itemSeparator)
		}
		if err := w.value(itemsOf(v)[i]); err != nil {
			return err
		}
	}
	w.out = append(w.out, ']')
	return nil
}

func (w *writer) object(v value) error {
	w.out = append(w.out, '{')
	start := len(w.out)
	if w.dialect != nil {
		if err := w.members(v); err != nil {
			return err
		}
	} else if v.Exact() == object.KindDict && !w.sortKeys {
		for key, item := range v.Dict().All {
			if err := w.property(key, item, start); err != nil {
				return err
			}
		}
	} else if v.Dict().Len() > 0 {
		write := (*writer).listedProperties
		if v.Exact() == object.KindDict && hasOnlyStrKeys(v.Dict()) {
			write = (*writer).sortedProperties
		}
		if err := write(w, v, start); err != nil {
			return err
		}
	}
	w.out = append(w.out, '}')
	return nil
}

func hasOnlyStrKeys(d *object.Dict) bool {
	for key := range d.All {
		if key.Exact() != object.KindStr {
			return false
		}
	}
	return true
}

// sortedProperties needs no list of pairs, since comparing strs runs no Python code.
func (w *writer) sortedProperties(dict value, start int) (err error) {
	from := len(w.sorted)
	for key, item := range dict.Dict().All {
		w.sorted = append(w.sorted, object.DictEntry{Key: key, Value: item})
	}
	slices.SortFunc(w.sorted[from:], func(a, b object.DictEntry) int { return strings.Compare(a.Key.Str().S, b.Key.Str().S) })
	for i := from; i < len(w.sorted) && err == nil; i++ {
		err = w.property(w.sorted[i].Key, w.sorted[i].Value, start)
	}
	w.sorted = slices.Delete(w.sorted, from, len(w.sorted))
	return err
}

func (w *writer) listedProperties(mapping value, start int) error {
	view, err := w.t.CallMethod(mapping, "items")
	if err != nil {
		return err
	}
	items, err := w.t.Collect(view)
	if err != nil {
		return err
	}
	list := w.t.NewList(items)
	w.t.Reserve(1)[0] = list.Value()
	defer w.t.Release(1)
	if w.sortKeys {
		if _, err := w.t.CallMethod(list.Value(), "sort"); err != nil {
			return err
		}
	}
	for _, pair := range list.Items {
		if pair.Kind() != object.KindTuple || pair.Tuple().Len() != 2 {
			return w.t.Errorf(object.ValueError, "items must return 2-tuples")
		}
		if err := w.property(pair.Tuple().Items[0], pair.Tuple().Items[1], start); err != nil {
			return err
		}
	}
	return nil
}

// property writes a key and its value, in the object whose content begins at start.
func (w *writer) property(key, item value, start int) (err error) {
	if key.Kind() != object.KindStr {
		if key, err = w.keyText(key); key.IsNil() {
			return err
		}
	}
	if len(w.out) > start {
		w.separate(w.itemSeparator)
	}
	return w.pair(key, item)
}

// keyText converts a key that is no string. It returns Nil for one to skip.
func (w *writer) keyText(key value) (value, error) {
	end := len(w.out)
	switch done, err := w.scalar(key); {
	case err != nil, !done && w.skipKeys:
		return object.Nil, err
	case !done:
		return object.Nil, w.t.Errorf(object.TypeError, "keys must be str, int, float, bool or None, not %s", w.t.TypeOf(key).ShortName())
	}
	key, w.out = w.t.CopyStr(w.out[end:]), w.out[:end]
	return key, nil
}

func (w *writer) pair(key, item value) error {
	if err := w.string(key); err != nil {
		return err
	}
	w.separate(w.keySeparator)
	return w.value(item)
}
