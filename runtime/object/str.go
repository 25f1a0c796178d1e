package object

import (
	"hash/maphash"
	"slices"
	"unsafe"

	"obtype/runtime/text"
)

// Str is a str, in the encoding of package text.
type Str struct {
	Header
	S      string
	length uint32 // in code points; 0 until counted
	hash   uint32 // 0 until computed
	// extra exists only in a str of over maxLeafBytes: a leaf keeps its bytes in that place.
	extra *strExtra `ref:"-"`
}

type strExtra struct {
	// offsets holds the byte offset of every strideth code point.
	offsets []uint32
	// lastStride is where IndexAt last looked, since the next offset is usually near.
	lastStride uint32
	// spare, if it has exactly the string's bytes, may be appended to in place.
	spare *[]byte
}

const (
	stride = 16
	// maxStrBytes keeps lengths and offsets within 32 bits.
	maxStrBytes = 1<<32 - 1
	// maxLeafBytes is the size of the longest str that may be a leaf, and so can have no extra.
	maxLeafBytes = 128
	// MaxCopiedStr is the size up to which a new str has bytes of its own.
	MaxCopiedStr = maxLeafBytes
)

var hashSeed = maphash.MakeSeed()

// Str returns a str. Like CPython, it shares the empty and the Latin-1 one-character strings.
func (t *Thread) Str(s string) Value { return t.NewStr(s).Value() }

// NewStr is Str, unwrapped.
func (t *Thread) NewStr(s string) *Str {
	switch {
	case s == "":
		return t.emptyStr
	case len(s) == 1:
		return t.Char(rune(s[0]))
	case len(s) == 2 && s[0]&^1 == 0xC2:
		r, _ := text.Decode(s)
		return t.Char(r)
	}
	return t.FreshStr(s, 0)
}

// FreshStr returns a new object, even for one character. The length in code points may be zero for unknown.
func (t *Thread) FreshStr(s string, length int) *Str {
	if len(s) > maxLeafBytes {
		return &Str{Header: Header{shape: t.exact[KindStr]}, S: s, length: uint32(length)}
	}
	fresh, room := t.leafStr(len(s), length)
	copy(room, s)
	return fresh
}

// leafStr returns a str of between one and maxLeafBytes bytes, for the caller to write.
func (t *Thread) leafStr(size, length int) (*Str, []byte) {
	const head = unsafe.Offsetof(Str{}.extra)
	start := t.leaves.carve(head + uintptr(size))
	s, room := (*Str)(start), unsafe.Slice((*byte)(unsafe.Add(start, head)), size)
	s.shape, s.S, s.length = t.exact[KindStr], text.View(room), uint32(length)
	return s, room
}

// StrOfLength is Str for a caller that knows the number of code points.
func (t *Thread) StrOfLength(s string, length int) Value {
	if length <= 1 {
		return t.Str(s)
	}
	return t.FreshStr(s, length).Value()
}

// StrFromBytes returns a str that takes over b.
func (t *Thread) StrFromBytes(b []byte) Value {
	return t.Str(unsafe.String(unsafe.SliceData(b), len(b)))
}

// CopyStr is Str with a copy of b.
func (t *Thread) CopyStr(b []byte) Value {
	switch {
	case len(b) == 0:
		return t.emptyStr.Value()
	case len(b) == 1:
		return t.Char(rune(b[0])).Value()
	case len(b) == 2 && b[0]&^1 == 0xC2:
		return t.Char(rune(b[0]&3)<<6 | rune(b[1]&0x3F)).Value()
	}
	return t.CopyFreshStr(b)
}

// CopyFreshStr is FreshStr with a copy of b.
func (t *Thread) CopyFreshStr(b []byte) Value {
	if len(b) == 0 || len(b) > maxLeafBytes {
		return t.Str(string(b))
	}
	s, room := t.leafStr(len(b), 0)
	copy(room, b)
	return s.Value()
}

// BuildStr is FreshStr for size bytes, which fill writes. Its length in code points may be zero for unknown.
func (t *Thread) BuildStr(size, length int, fill func([]byte)) Value {
	if size == 0 || size > maxLeafBytes {
		room := text.Uninitialized(size)
		fill(room)
		return t.StrOfLength(text.View(room), length)
	}
	s, room := t.leafStr(size, length)
	fill(room)
	return s.Value()
}

// Substr returns a piece of parent; a long one shares its bytes.
func (t *Thread) Substr(parent *Str, piece string) Value {
	length := 0
	if int(parent.length) == len(parent.S) {
		length = len(piece)
	}
	if len(piece) <= 2 || len(piece) > maxLeafBytes {
		return t.StrOfLength(piece, length)
	}
	s, room := t.leafStr(len(piece), length)
	copy(room, piece)
	return s.Value()
}

// CharAt returns the str of the code point that starts s.
func (t *Thread) CharAt(s string) Value {
	switch c := s[0]; {
	case c < 0x80 && t.latin1[c] != nil:
		return t.latin1[c].Value()
	case c < 0xC4:
		r, _ := text.Decode(s)
		return t.Char(r).Value()
	}
	return t.FreshStr(s[:text.Width(s[0])], 1).Value()
}

// NoteLen spares Len the counting.
func (s *Str) NoteLen(length int) { s.length = uint32(length) }

// Char returns the str of one code point.
func (t *Thread) Char(r rune) *Str {
	if r < 256 && t.latin1[r] != nil {
		return t.latin1[r]
	}
	var room [4]byte
	encoded := text.Append(room[:0], r)
	s, bytes := t.leafStr(len(encoded), 1)
	copy(bytes, encoded)
	if r < 256 {
		t.latin1[r] = s
	}
	return s
}

// internedMark is what the values of an interned str point at; an exact str has no other use for them.
var internedMark Value

// IsInterned reports whether s is the interned str with its text.
func (t *Thread) IsInterned(s *Str) bool { return s.values == &internedMark }

// Len counts code points.
func (s *Str) Len() int {
	if s.length == 0 {
		return s.count()
	}
	return int(s.length)
}

//go:noinline
func (s *Str) count() int {
	s.length = uint32(text.Len(s.S))
	return int(s.length)
}

// IsASCII reports whether code points and bytes coincide.
func (s *Str) IsASCII() bool {
	return len(s.S) == int(s.length) || s.length == 0 && s.count() == len(s.S)
}

// Offset returns the byte offset of code point i, 0 <= i <= Len, in constant time.
func (s *Str) Offset(i int) int {
	switch {
	case s.IsASCII():
		return i
	case int(s.length)-i < stride/2:
		offset := len(s.S)
		for range int(s.length) - i {
			_, width := text.DecodeLast(s.S[:offset])
			offset -= width
		}
		return offset
	}
	offset := 0
	if len(s.S) <= maxLeafBytes {
		return text.Skip(s.S, i)
	} else if i >= stride {
		offset = int(s.strideOffsets()[i/stride])
	}
	return offset + text.Skip(s.S[offset:], i%stride)
}

// IndexAt is the inverse of Offset, in logarithmic time.
func (s *Str) IndexAt(offset int) int {
	switch {
	case s.IsASCII():
		return offset
	case offset <= maxLeafBytes:
		return text.Len(s.S[:offset])
	}
	offsets := s.strideOffsets()
	i := int(s.extra.lastStride)
	if past := offset - int(offsets[i]); past < 0 || past > 4*stride {
		i, _ = slices.BinarySearch(offsets, uint32(offset))
		i--
		s.extra.lastStride = uint32(i)
	}
	return i*stride + text.Len(s.S[offsets[i]:offset])
}

func (s *Str) strideOffsets() []uint32 {
	if s.extra == nil {
		s.extra = &strExtra{}
	}
	// A concatenation starts with the offsets of its left side.
	if offsets, count := s.extra.offsets, (int(s.length)+stride-1)/stride; len(offsets) < count {
		if offsets = slices.Grow(offsets, count-len(offsets)); len(offsets) == 0 {
			offsets = append(offsets, 0)
		}
		for offset := int(offsets[len(offsets)-1]); len(offsets) < count; {
			offset += text.Skip(s.S[offset:], stride)
			offsets = append(offsets, uint32(offset))
		}
		s.extra.offsets = offsets
	}
	return s.extra.offsets
}

// At returns code point i.
func (s *Str) At(i int) rune {
	r, _ := text.Decode(s.S[s.Offset(i):])
	return r
}

// Hash is hash(s) for an exact str.
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.computeHash()
	}
	return spreadHash(s.hash)
}

//go:noinline
func (s *Str) computeHash() { s.hash = shortHash(s.S) }

// HashString is the hash of a str or bytes with this content.
func HashString(s string) int64 { return spreadHash(shortHash(s)) }

func shortHash(s string) uint32 {
	if s == "" {
		return 0
	}
	return uint32(maphash.String(hashSeed, s))
}

func spreadHash(h uint32) int64 { return int64(uint64(h) * 0x9E3779B97F4A7C15) }

// ConcatStr is a + b. Long results leave room behind them, so that repeated
// "s += x" takes linear time, as it does in CPython.
func (t *Thread) ConcatStr(a, b *Str) (Value, error) {
	const roomFrom = 256
	size := len(a.S) + len(b.S)
	switch {
	case b.S == "" && a.Exact() == KindStr:
		return a.Value(), nil
	case a.S == "" && b.Exact() == KindStr:
		return b.Value(), nil
	case size < roomFrom:
		length := 0
		if a.length > 0 && b.length > 0 {
			length = int(a.length + b.length)
		}
		if size > 2 && size <= maxLeafBytes {
			sum, room := t.leafStr(size, length)
			copy(room[copy(room, a.S):], b.S)
			return sum.Value(), nil
		}
		return t.StrOfLength(a.S+b.S, length), nil
	case size > min(t.MemoryLimit, maxStrBytes):
		return Nil, t.Raise(MemoryError)
	}
	sum := new(struct {
		Str
		inline strExtra
	})
	if len(a.S) > maxLeafBytes && a.extra != nil && a.extra.spare != nil && len(*a.extra.spare) == len(a.S) {
		sum.inline = *a.extra
	} else {
		fresh := append(text.Uninitialized(size)[:0], a.S...)
		sum.inline.spare = &fresh
	}
	*sum.inline.spare = append(*sum.inline.spare, b.S...)
	sum.shape, sum.S, sum.extra = t.exact[KindStr], text.View(*sum.inline.spare), &sum.inline
	sum.length = uint32(a.Len() + b.Len())
	return sum.Value(), nil
}
