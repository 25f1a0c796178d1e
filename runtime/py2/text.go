package py2

import (
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

var (
	baseStringType = object.Declare[object.Header]("basestring", nil)
	unicodeType    = object.Declare[object.Str]("unicode", object.StrType)
)

func init() {
	baseStringType.Define(func(b *builder) {
		b.Doc("The common base of str and unicode. It has no instances of its own.")
		b.Slots.New = func(t *thread, _ *object.Type, _ []value, _ *object.Tuple) (value, error) {
			return typeError(t, "The basestring type cannot be instantiated")
		}
	})
	amendments["str"] = amendStr
	unicodeType.Define(defineUnicode)
}

func methodDef(v value) *object.NativeDef { return object.As[object.MethodDescriptor](v).Def }

func amendStr(b *builder) {
	w, s := worldOf(b.T), b.Slots
	w.textSlots, w.textMethods, w.plainJoin = *s, map[string]*textMethod{}, methodDef(b.Added("join"))
	for name := range strings.FieldsSeq(textMethods + unicodeOnlyMethods) {
		w.textMethods[name] = newTextMethod(methodDef(b.Added(name)))
	}
	b.Rebase(baseStringType)
	b.Doc("str(object='')\n\nAn immutable sequence of bytes.")
	b.Constructor("str(object='')", func(t *thread, class value, args arguments) (value, error) {
		s, err := t.ToStr(args.Opt(0).Or(t.Str("")))
		if err != nil || class.AsType().Spec() != nil {
			return object.StrResult(s, err)
		}
		return newText(t, class.AsType(), s.S), nil
	})
	iterate := s.Iter
	s.Iter = func(t *thread, self value) (value, error) {
		if !t.TypeOf(self).SlotIsDynamic(object.SlotGetItem) {
			return iterate(t, self)
		}
		byIndex := object.Make[object.IndexIterator](t, object.IndexIteratorType) // 2.7's str has no __iter__
		byIndex.Sequence = self
		return byIndex.Value(), nil
	}
	s.Repr = func(t *thread, self value) (value, error) {
		return t.Str(text.QuoteBytes(narrow(self.Str().S))[1:]), nil
	}
	s.Buffer = func(_ *thread, self value) (object.Buffer, error) {
		return object.Buffer{Data: text.ViewBytes(narrow(self.Str().S)), ReadOnly: true}, nil
	}
	for name := range strings.FieldsSeq(textMethods) {
		w.textMethods[name].define(b, w.textMethods[name].ofStr)
	}
	defineText(b, func(_ *thread, v value) value { return v })
}

func defineUnicode(b *builder) {
	w, s := worldOf(b.T), b.Slots
	b.Rebase(baseStringType)
	*s = w.textSlots
	b.Doc("unicode(object='')\nunicode(string, encoding, errors='strict')\n\nAn immutable sequence of Unicode characters.")
	b.Constructor("unicode(string='', encoding=None, errors=None)", constructUnicode)
	s.Iter, s.Spill, s.Run, s.Str, s.Repr = nil, nil, nil, toStr, unicodeRepr
	s.GetItem = func(t *thread, self, key value) (value, error) {
		if part := plainPart(t, self, key); !part.IsNil() {
			return part, nil
		} else if key.Kind() != object.KindSlice && !t.HasIndex(key) {
			return typeError(t, "string indices must be integers")
		}
		part, err := w.textSlots.GetItem(t, self, key)
		return widen(t, part), err
	}
	s.Repeat = func(t *thread, self value, count int) (value, error) {
		repeated, err := w.textSlots.Repeat(t, self, count)
		return widen(t, repeated), err
	}
	for name := range strings.FieldsSeq(textMethods + unicodeOnlyMethods) {
		w.textMethods[name].define(b, w.textMethods[name].ofUnicode)
	}
	defineText(b, widen)
}

// plainPart is the usual indexing or slicing of a unicode object. For any other it returns Nil.
func plainPart(t *thread, self, key value) value {
	s, start, stop := self.Str(), 0, 0
	if key.IsInt() {
		if start = key.Int() + pick(key.Int() < 0, s.Len(), 0); uint(start) >= uint(s.Len()) {
			return object.Nil
		}
		rest := s.S[s.Offset(start):]
		return unicodePart(t, rest[:text.Width(rest[0])], 1)
	} else if key.Exact() != object.KindSlice {
		return object.Nil
	}
	slice := object.As[object.Slice](key)
	if !slice.Step.IsNone() || !object.ArePlainBounds(slice.Start, slice.Stop) {
		return object.Nil
	}
	start, stop = object.ClipRun(slice.Start.Int(), pick(slice.Stop.IsNone(), s.Len(), slice.Stop.Int()), s.Len())
	if stop-start == s.Len() && isExactUnicode(self) {
		return self
	}
	from := s.Offset(start)
	const near = 16 // characters, up to which walking on beats looking up
	var to int
	if stop-start < near {
		to = from + text.Skip(s.S[from:], stop-start)
	} else {
		to = s.Offset(stop)
	}
	return unicodePart(t, object.Detached(s.S[from:to], len(s.S)), stop-start)
}

// defineText adds what is written once for both; exact gives a result the type's kind.
func defineText(b *builder, exact func(*thread, value) value) {
	s := b.Slots
	s.Compare, s.Concat, s.Contains, s.Binary[object.Mod] = compareText, concatText, containsText, percent
	const parameters = "($self, /, encoding=None, errors='strict')"
	b.Method("encode"+parameters, "Return the str that stands for the text in an encoding.", transcoder(true))
	b.Method("decode"+parameters, "Return the unicode object that the bytes stand for in an encoding.", transcoder(false))
	b.Method("join($self, iterable, /)", "Concatenate the items of an iterable, with self between each two.", join)
	b.RawMethod("format", "Return a copy with each {field} replaced by an argument.", formatFields)
	b.Method("__format__($self, format_spec, /)", "Return the text laid out as format_spec says.", formatText)
	b.Method("__sizeof__($self, /)", "Return the bytes that CPython takes for the string.", nullary(sizeOf))
	b.Method("__getnewargs__($self, /)", "", func(t *thread, self value, _ arguments) (value, error) {
		return t.Tuple(exact(t, t.Str(self.Str().S))), nil
	})
	defineSlicing(b)
	defineHash(b)
}

func constructUnicode(t *thread, class value, args arguments) (value, error) {
	source := args.Opt(0).Or(t.Str(""))
	switch {
	case args.Opt(1).IsNil() && args.Opt(2).IsNil():
		if t.TypeOf(source).Spec() == unicodeType && class.AsType().Spec() != nil {
			return source, nil
		}
		s, err := unicodeOf(t, source)
		return object.OrError(unicodeOfClass(t, class.AsType(), s), err)
	case isUnicode(source):
		return typeError(t, "decoding Unicode is not supported")
	case !args.Opt(1).IsNil() && args[1].Kind() != object.KindStr:
		return fail(t.ArgumentError("unicode", "argument 2", "string", args[1]))
	case !isStr(source):
		_, err := textOf(t, source)
		return fail(err)
	}
	decoded, err := transcoder(false)(t, source, args[1:])
	if err != nil {
		return fail(err)
	}
	return unicodeOfClass(t, class.AsType(), decoded.Str().S), nil
}

func unicodeOfClass(t *thread, class *object.Type, s string) value {
	if class.Spec() == unicodeType {
		return newUnicode(t, s)
	}
	return newText(t, class, s)
}

func unicodeRepr(t *thread, self value) (value, error) {
	quote := text.QuoteFor(self.Str().S)
	out := []byte{'u', quote}
	for _, r := range text.Runes(self.Str().S) {
		if r > 0xFF {
			out = text.AppendEscape(out, r)
		} else {
			out = text.AppendEscapedBytes(out, string([]byte{byte(r)}), quote)
		}
	}
	return t.StrFromBytes(append(out, quote)), nil
}

// mapResult converts a string, or each of those in a list or a tuple.
func mapResult(t *thread, v value, convert func(value) value) value {
	if kind := v.Exact(); kind != object.KindList && kind != object.KindTuple {
		return convert(v)
	}
	items := slices.Clone(v.Tuple().Items)
	for i, item := range items {
		items[i] = convert(item)
	}
	if v.Exact() == object.KindList {
		return t.NewList(items).Value()
	}
	return t.Tuple(items...)
}

// widen turns the strings that Python 3's str has just returned into unicode objects.
func widen(t *thread, v value) value {
	switch kind := v.Exact(); {
	case kind == object.KindList || kind == object.KindTuple:
		for i, item := range v.Tuple().Items {
			v.Tuple().Items[i] = widen(t, item)
		}
	case v.Kind() == object.KindStr && !isExactUnicode(v):
		return newUnicode(t, v.Str().S)
	}
	return v
}

// alike returns the texts of two strings, decoded unless both are str.
func alike(t *thread, a, b value) (x, y string, wide bool, err error) {
	if wide = isUnicode(a); b.Kind() == object.KindStr && wide == isUnicode(b) {
		return a.Str().S, b.Str().S, wide, nil
	}
	if x, err = textOf(t, a); err == nil {
		y, err = textOf(t, b)
	}
	return x, y, true, err
}

func textResult(t *thread, s string, wide bool) value {
	if wide {
		return newUnicode(t, s)
	}
	return t.Str(s)
}

func compareText(t *thread, a, b value, op object.CompareOp) (value, error) {
	if b.Kind() != object.KindStr {
		return object.NotImplemented, nil
	}
	x, y, _, err := alike(t, a, b)
	if err != nil && op.IsEquality() && t.Matches(err, object.UnicodeDecodeError) {
		return object.Bool(op == object.Ne), t.Warnf(object.UnicodeWarning,
			"Unicode %s comparison failed to convert both arguments to Unicode - interpreting them as being unequal", pick(op == object.Eq, "equal", "unequal"))
	}
	return object.OrError(object.Bool(op.Holds(strings.Compare(x, y))), err)
}

func concatText(t *thread, a, b value) (value, error) {
	if b.Kind() != object.KindStr && !isUnicode(a) {
		return typeError(t, "cannot concatenate 'str' and '%s' objects", t.TypeName(b))
	}
	x, y, wide, err := alike(t, a, b)
	if err != nil {
		return fail(err)
	}
	left, right := a.Str(), b.Str()
	if wide && (!readsAsUnicode(a) || !readsAsUnicode(b)) {
		left, right = t.NewStr(x), t.NewStr(y)
	}
	if x == "" || y == "" {
		return textResult(t, x+y, wide), nil
	}
	sum, err := t.ConcatStr(left, right) // which makes a run of += linear
	if wide && err == nil {
		t.Init(sum.Header(), t.Type(unicodeType))
	}
	return sum, err
}

func containsText(t *thread, self, item value) (bool, error) {
	if item.Kind() != object.KindStr && !isUnicode(self) {
		return false, t.Errorf(object.TypeError, "'in <string>' requires string as left operand, not %s", t.TypeName(item))
	}
	x, y, _, err := alike(t, self, item)
	return strings.Contains(x, y), err
}
