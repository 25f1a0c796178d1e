package strs

import (
	"encoding/binary"
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// position converts a subscript that is no slice.
func (f Family) position(t *thread, self, key value) (i int, err error) {
	switch {
	case key.IsInt():
		i = key.Int()
	case t.HasIndex(key):
		if i, err = t.ToIndex(key, object.IndexError); err != nil {
			return 0, err
		}
	case f == Text:
		return 0, t.Errorf(object.TypeError, "string indices must be integers, not '%s'", t.TypeName(key))
	default:
		return 0, t.Errorf(object.TypeError, "%s indices must be integers or slices, not %s",
			[...]string{Bytes: "byte", ByteArray: "bytearray"}[f], t.TypeName(key))
	}
	return f.checkPosition(t, self, i)
}

func (f Family) checkPosition(t *thread, self value, i int) (int, error) {
	length := f.length(self)
	if i < 0 {
		i += length
	}
	if uint(i) >= uint(length) {
		return 0, t.Errorf(object.IndexError, "%sindex out of range", [...]string{"string ", "", "bytearray "}[f])
	}
	return i, nil
}

// textItem is getItem, with a short cut for the usual subscript.
func textItem(t *thread, self, key value) (value, error) {
	if s := self.Str(); key.IsInt() {
		if at := key.Int() + key.Int()>>63&s.Len(); uint(at) < uint(s.Len()) {
			return t.CharAt(s.S[s.Offset(at):]), nil
		}
	}
	return Text.getItem(t, self, key)
}

func textRun(t *thread, self value, start, stop int) value {
	return t.SliceStr(self.Str(), start, stop)
}

func (f Family) getItem(t *thread, self, key value) (value, error) {
	if key.Exact() == object.KindSlice {
		span, err := object.As[object.Slice](key).Unpack(t)
		if err != nil {
			return fail(err)
		}
		return f.Slice(t, self, span), nil
	}
	i, err := f.position(t, self, key)
	switch {
	case err != nil:
		return fail(err)
	case f == Text:
		return t.CharAt(self.Str().S[self.Str().Offset(i):]), nil
	}
	return t.Int(int(f.content(self)[i])), nil
}

// Slice returns the items of self that a span, not yet clipped, selects.
func (f Family) Slice(t *thread, self value, span object.Span) value {
	s, count := f.content(self), span.Clip(f.length(self))
	switch {
	case count == 0:
		return f.wrap(t, "")
	case span.Step == 1 && f == Text:
		return t.SliceStr(self.Str(), span.Start, span.Stop)
	case span.Step == 1:
		return f.part(t, self, s[span.Start:span.Stop])
	case span.Step == -1 && count > 1:
		run := s[f.offset(self, span.Start-count+1):f.offset(self, span.Start+1)]
		return f.build(t, len(run), count, func(out []byte) { writeReversed(out, run, len(run) == count) })
	case f.isNarrow(self):
		return f.build(t, count, count, func(out []byte) {
			for i, at, step := 0, span.Start, span.Step; i < len(out); i, at = i+1, at+step {
				out[i] = s[at]
			}
		})
	}
	var scratch text.Scratch
	defer scratch.Recycle()
	out := appendEveryNth(scratch.Start(min(len(s), 3*count)), self.Str(), span, count)
	return t.CopyFreshStr(out)
}

// writeReversed copies the items of s to out, last first.
func writeReversed(out []byte, s string, isNarrow bool) {
	for ; isNarrow && len(s) >= 8; s = s[8:] {
		binary.BigEndian.PutUint64(out[len(s)-8:], text.Word(s))
	}
	for s != "" {
		switch end, c := len(s), s[0]; {
		case c < 0x80 || isNarrow:
			out[end-1], s = c, s[1:]
		case c&0xF0 == 0xE0:
			*(*[3]byte)(out[end-3:]), s = [3]byte{c, s[1], s[2]}, s[3:]
		default:
			s = s[copy(out[end-text.Width(c):end], s):]
		}
	}
}

// appendEveryNth appends the characters of a slice with a step.
func appendEveryNth(out []byte, str *object.Str, span object.Span, count int) []byte {
	const worthWalking = 8
	s, at := str.S, str.Offset(span.Start)
	for n := 1; ; n++ {
		switch c := s[at]; {
		case c < 0x80:
			out = append(out, c)
		case c&0xF0 == 0xE0:
			out = append(out, c, s[at+1], s[at+2])
		default:
			out = append(out, s[at:at+text.Width(c)]...)
		}
		switch {
		case n == count:
			return out
		case max(span.Step, -span.Step) > worthWalking:
			at = str.Offset(span.Start + n*span.Step)
		case span.Step > 0:
			for range span.Step {
				at += text.Width(s[at])
			}
		default:
			for range -span.Step {
				for at--; s[at]&0xC0 == 0x80; at-- {
				}
			}
		}
	}
}

func (f Family) compare(t *thread, self, other value, op object.CompareOp) (value, error) {
	var operand string
	switch {
	case other.Kind() == f.kind():
		operand = f.content(other)
	case f == ByteArray && hasBuffer(t, other):
		var err error
		if operand, err = bytesLike(t, other); err != nil {
			return object.NotImplemented, nil
		}
	default:
		return object.NotImplemented, nil
	}
	if op.IsEquality() {
		return object.Bool((f.content(self) == operand) == (op == object.Eq)), nil
	}
	return object.Bool(op.Holds(strings.Compare(f.content(self), operand))), nil
}

func (f Family) concat(t *thread, self, other value) (value, error) {
	if f == Text {
		if other.Kind() != object.KindStr {
			return refuse(t, object.TypeError, `can only concatenate str (not "%s") to str`, t.TypeName(other))
		}
		return t.ConcatStr(self.Str(), other.Str())
	}
	tail, err := addend(t, self, other)
	if err != nil {
		return fail(err)
	}
	head := f.content(self)
	switch {
	case tail == "":
		return f.same(t, self), nil
	case head == "" && f == Bytes && other.Exact() == object.KindBytes:
		return other, nil
	case f == Bytes:
		return t.ConcatBytes(self.Bytes(), tail), nil
	}
	size := len(head) + len(tail)
	return f.build(t, size, size, func(out []byte) { text.Put(text.Put(out, head), tail) }), nil
}

// addend converts the right operand of + for bytes and bytearray.
func addend(t *thread, self, other value) (string, error) {
	tail, err := bytesLike(t, other)
	if err != nil {
		return "", t.Errorf(object.TypeError, "can't concat %s to %s", t.TypeName(other), t.TypeName(self))
	}
	head, _ := byteString(self)
	return tail, t.CheckSize(len(head)+len(tail), 1)
}

func (f Family) repeat(t *thread, self value, count int) (value, error) {
	s := f.content(self)
	switch {
	case count <= 0 || s == "":
		return f.wrap(t, ""), nil
	case count == 1:
		return f.same(t, self), nil
	case f != ByteArray && max(count, len(s)) > math.MaxInt32 && count > math.MaxInt/f.length(self):
		return refuse(t, object.OverflowError, "repeated %s too long", choose(f, "string is", "bytes are"))
	}
	if err := t.CheckSize(count, len(s)); err != nil {
		return fail(err)
	}
	return f.build(t, count*len(s), count*f.length(self), func(out []byte) { text.Tile(out, s) }), nil
}
