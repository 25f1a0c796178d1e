package object

import (
	"slices"
	"unsafe"

	"obtype/runtime/text"
)

// A sum of strs or bytes of growingFrom bytes or more can be added to in place,
// so that repeating "s += x" takes linear time.
const growingFrom = 256

// extended returns head and tail joined. grown is either head itself, with any room behind it, or nil.
func extended(grown []byte, head, tail string) []byte {
	size := len(head) + len(tail)
	if size > cap(grown) {
		room := size
		if grown != nil { // a second addition may well have a third after it
			const doubledUpTo = 4096
			room = max(size, len(head)+max(min(len(head), doubledUpTo), len(head)/4))
		}
		grown = append(text.Uninitialized(room)[:0], head...)
	}
	return append(grown, tail...)
}

// ConcatStr is a + b.
func (t *Thread) ConcatStr(a, b *Str) (Value, error) {
	size := len(a.S) + len(b.S)
	switch {
	case b.S == "" && a.Exact() == KindStr && b.Exact() == KindStr:
		return a.Value(), nil
	case a.S == "" && a.Exact() == KindStr && b.Exact() == KindStr:
		return b.Value(), nil
	case size < growingFrom:
		length := 0
		if a.length > 0 && b.length > 0 {
			length = int(a.length + b.length)
		}
		sum, room := t.BlankStr(size, length)
		text.PutAt(room, text.PutAt(room, 0, a.S), b.S)
		return sum, nil
	case size > min(t.MemoryLimit, maxStrBytes):
		return Nil, t.Raise(MemoryError)
	}
	var sum *Str
	var earlier *strExtra
	if len(a.S) > maxLeafBytes && a.extra != nil && len(a.extra.grown) == len(a.S) {
		earlier = a.extra
	}
	if earlier != nil && size <= cap(earlier.grown) {
		sum, earlier.grown = &Str{extra: earlier}, append(earlier.grown, b.S...)
	} else {
		sum = movedSum(earlier, a.S, b.S)
	}
	sum.shape, sum.S, sum.length = t.exact[KindStr], text.View(sum.extra.grown), uint32(a.Len()+b.Len())
	return sum.Value(), nil
}

// movedSum starts a str in new memory, with what is known of head if that was a sum too.
func movedSum(earlier *strExtra, head, tail string) *Str {
	sum := new(struct {
		Str
		inline strExtra
	})
	if sum.extra = &sum.inline; earlier != nil {
		sum.inline = *earlier
		sum.inline.offsets = slices.Clip(earlier.offsets)
	}
	sum.inline.grown = extended(sum.inline.grown, head, tail)
	return &sum.Str
}

// grownBytes is a long sum of bytes. It hands the room behind it on to the first sum that it starts.
type grownBytes struct {
	Bytes
	capacity int
}

// grownMark is what the values of a grownBytes point at; exact bytes have no other use for them.
var grownMark Value

// ConcatBytes is a + tail.
func (t *Thread) ConcatBytes(a *Bytes, tail string) Value {
	if size := len(a.S) + len(tail); size < growingFrom {
		return t.BuildBytes(size, func(out []byte) { text.Put(text.Put(out, a.S), tail) })
	}
	var grown []byte
	if a.values == &grownMark {
		grown, a.values = unsafe.Slice(unsafe.StringData(a.S), As[grownBytes](a.Value()).capacity)[:len(a.S)], nil
	}
	grown = extended(grown, a.S, tail)
	return (&grownBytes{Bytes{Header: Header{shape: t.exact[KindBytes], values: &grownMark}, S: text.View(grown)}, cap(grown)}).Value()
}
