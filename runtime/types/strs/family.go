// Package strs defines str, bytes and bytearray. All three are handled as Go
// strings, so the methods they have in common are written once, on Family.
package strs

import (
	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
)

type (
	thread    = object.Thread
	value     = object.Value
	arguments = object.Args
)

// Family is one of the three types, as the receiver of the methods they share.
type Family uint8

// The families, in the order of their kinds.
const (
	Text Family = iota
	Bytes
	ByteArray
)

func fail(err error) (value, error) { return object.Nil, err }

func refuse(t *thread, class *object.Spec, format string, args ...any) (value, error) {
	return object.Nil, t.Errorf(class, format, args...)
}

// choose returns what applies to str, or else what applies to bytes and bytearray.
func choose[T any](f Family, forText, forBytes T) T {
	if f == Text {
		return forText
	}
	return forBytes
}

func (f Family) spec() *object.Spec {
	return [...]*object.Spec{object.StrType, object.BytesType, object.ByteArrayType}[f]
}

func (f Family) kind() object.Kind { return object.KindStr + object.Kind(f) }

func array(v value) *object.ByteArray { return object.As[object.ByteArray](v) }

// content returns what v holds. A bytearray's is valid until Python code next runs.
func (f Family) content(v value) string {
	switch f {
	case Text:
		return v.Str().S
	case Bytes:
		return v.Bytes().S
	}
	return text.View(array(v).B)
}

// length counts the items of v.
func (f Family) length(v value) int {
	if f == Text {
		return v.Str().Len()
	}
	return len(f.content(v))
}

// isNarrow reports whether each item of v takes one byte.
func (f Family) isNarrow(v value) bool { return f != Text || v.Str().IsASCII() }

// offset returns where item i of v starts.
func (f Family) offset(v value, i int) int {
	if f == Text {
		return v.Str().Offset(i)
	}
	return i
}

// span counts the items in a piece of v.
func (f Family) span(v value, piece string) int {
	if f.isNarrow(v) {
		return len(piece)
	}
	return text.Len(piece)
}

// first returns the first item of s, which is not empty, and its width.
func (f Family) first(s string) (rune, int) {
	if s[0] < 0x80 || f != Text {
		return rune(s[0]), 1
	}
	return text.Decode(s)
}

// byteClasses holds, for str and for bytes, the classes of the items that take one byte.
var byteClasses = func() (classes [2][256]ucd.Class) {
	for c := range rune(0x80) {
		classes[0][c] = ucd.ClassOf(c)
		if classes[1][c] = classes[0][c]; c > '\r' && c < ' ' {
			classes[1][c] = 0
		}
	}
	classes[1]['\v'] &^= ucd.LineBreak
	classes[1]['\f'] &^= ucd.LineBreak
	// The first bytes of the other spaces and line breaks, for startsWithOneOf.
	classes[0][0xC2], classes[0][0xE2] = ucd.Space|ucd.LineBreak, ucd.Space|ucd.LineBreak
	classes[0][0xE1], classes[0][0xE3] = ucd.Space, ucd.Space
	return classes
}()

func (f Family) byteClasses() *[256]ucd.Class { return &byteClasses[min(f, 1)] }

// classAt returns the classes of the item that starts s, and its width.
func (f Family) classAt(s string) (ucd.Class, int) {
	if s[0] < 0x80 || f != Text {
		return f.byteClasses()[s[0]], 1
	}
	r, width := text.Decode(s)
	return ucd.ClassOf(r), width
}

// skip returns the length of the start of s whose items are all in the class, or all outside it.
func (f Family) skip(s string, class ucd.Class, inside bool) (i int) {
	classes := f.byteClasses()
	for i < len(s) {
		if s[i] >= 0x80 && f == Text {
			return i + skipWide(s[i:], class, inside)
		} else if (classes[s[i]]&class != 0) != inside {
			break
		}
		i++
	}
	return i
}

func skipWide(s string, class ucd.Class, inside bool) (i int) {
	for i < len(s) {
		r, width := rune(s[i]), 1
		if r >= 0x80 {
			r, width = text.DecodeWide(s, i)
		}
		if (ucd.ClassOf(r)&class != 0) != inside {
			break
		}
		i += width
	}
	return i
}

// markSpaces marks those of the eight bytes from at on that may start a space, and any past the end.
func markSpaces(s string, at int) uint64 {
	const limit = ' ' + 1
	var w uint64
	if at+8 <= len(s) {
		w = text.WordAt(s, at)
	} else {
		w = text.LastWord(s, at)
	}
	if w&text.HighBits == 0 {
		return text.MarkBelow(w, limit)
	}
	return text.MarkBelow(w, limit) | text.MarkEqual(w, 0xC2) | text.MarkEqual(w&^(3*text.EachByte), 0xE0)
}

// startsWithOneOf is for the classes of spaces and line breaks.
func (f Family) startsWithOneOf(s string, class ucd.Class) bool {
	return f.byteClasses()[s[0]]&class != 0 && (s[0] < 0x80 || isWideIn(s, class))
}

func isWideIn(s string, class ucd.Class) bool {
	r, _ := text.Decode(s)
	return ucd.Is(r, class)
}

// mayBeSpace is false for most bytes at either end of a text.
func mayBeSpace(c byte) bool { return c-'!' > '~'-'!' }

// skipBack is skip from the end; it returns the length of what is left.
func (f Family) skipBack(s string, class ucd.Class, inside bool) int {
	classes := f.byteClasses()
	for s != "" {
		c := s[len(s)-1]
		found, width := classes[c], 1
		if c >= 0x80 && f == Text {
			var r rune
			r, width = text.DecodeLast(s)
			found = ucd.ClassOf(r)
		}
		if (found&class != 0) != inside {
			break
		}
		s = s[:len(s)-width]
	}
	return len(s)
}

// wrap returns an object that shares s, if it is immutable, or else holds a copy.
func (f Family) wrap(t *thread, s string) value {
	switch f {
	case Text:
		return t.Str(s)
	case Bytes:
		return t.Bytes(s)
	}
	return t.NewByteArray([]byte(s)).Value()
}

// adopt returns an object that takes over b.
func (f Family) adopt(t *thread, b []byte) value {
	if f == ByteArray {
		return t.NewByteArray(b).Value()
	}
	return f.wrap(t, text.View(b))
}

// copyOf returns an object with a copy of b.
func (f Family) copyOf(t *thread, b []byte) value {
	switch f {
	case Text:
		return t.CopyStr(b)
	case Bytes:
		return t.CopyBytes(b)
	}
	return t.NewByteArray([]byte(text.View(b))).Value()
}

// freshCopyOf is copyOf, but a str of one character is not the shared one.
func (f Family) freshCopyOf(t *thread, b []byte) value {
	if f == Text {
		return t.CopyFreshStr(b)
	}
	return f.copyOf(t, b)
}

// build returns an object of size bytes, which fill writes. The length in items may be zero for unknown.
func (f Family) build(t *thread, size, length int, fill func([]byte)) value {
	switch f {
	case Text:
		return t.BuildStr(size, length, fill)
	case Bytes:
		return t.BuildBytes(size, fill)
	}
	b := text.Uninitialized(size)
	fill(b)
	return f.adopt(t, b)
}

// part returns a piece of self; as in CPython, the whole of an immutable object is that object.
func (f Family) part(t *thread, self value, piece string) value {
	switch whole := len(f.content(self)); {
	case f == ByteArray:
		return f.wrap(t, piece)
	case len(piece) == whole && self.Header().Exact() == f.kind():
		return self
	case f == Text:
		return t.Substr(self.Str(), piece)
	default:
		return t.Bytes(object.Detached(piece, whole))
	}
}

// same returns self as an instance of exactly its built-in type.
func (f Family) same(t *thread, self value) value {
	if f == Text && !self.IsExactStr() && self.Str().S != "" {
		return t.FreshStr(self.Str().S, 0).Value() // even one character is copied
	}
	return f.part(t, self, f.content(self))
}

// operand converts an argument that must be like self.
func (f Family) operand(t *thread, v value) (string, error) {
	switch {
	case f != Text:
		return bytesLike(t, v)
	case v.Kind() == object.KindStr:
		return v.Str().S, nil
	}
	return "", t.Errorf(object.TypeError, "must be str, not %s", t.TypeName(v))
}

// namedOperand is operand for the methods of str that say which argument is wrong.
func (f Family) namedOperand(t *thread, v value, method, argument string) (string, error) {
	switch {
	case f != Text:
		return bytesLike(t, v)
	case v.Kind() == object.KindStr:
		return v.Str().S, nil
	}
	return "", t.ArgumentError(method, argument, "str", v)
}

func bytesLike(t *thread, v value) (string, error) {
	if v.Exact() == object.KindBytes {
		return v.Bytes().S, nil
	}
	data, err := t.BytesLike(v)
	return text.View(data), err
}

func hasBuffer(t *thread, v value) bool { return t.TypeOf(v).Slots.Buffer != nil }

// codecNames converts the arguments encoding and errors.
func codecNames(t *thread, function string, encodingName, errorsName value) (encoding, errors string, err error) {
	if encoding, err = codec.Name(t, encodingName, "utf-8", function, "argument 'encoding'"); err == nil {
		errors, err = codec.Name(t, errorsName, codec.Strict, function, "argument 'errors'")
	}
	return encoding, errors, err
}

// instanceOf turns a new str or bytes into an instance of a subclass.
func (f Family) instanceOf(t *thread, class *object.Type, v value) value {
	switch {
	case class.Spec() == f.spec():
		return v
	case f == Text:
		instance := object.New[object.Str](t, class)
		instance.S = v.Str().S
		return instance.Value()
	}
	instance := object.New[object.Bytes](t, class)
	instance.S = v.Bytes().S
	return instance.Value()
}
