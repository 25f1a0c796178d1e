package object

import (
	"strings"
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

// strExtra is shared by the strs that grew from one another by concatenation, each of which starts the next.
type strExtra struct {
	strIndex
	// grown holds the longest of them, and the room behind it.
	grown []byte
}

const (
	// maxStrBytes keeps lengths and offsets within 32 bits.
	maxStrBytes = 1<<32 - 1
	// maxLeafBytes is the size of the longest str that may be a leaf, and so can have no extra.
	maxLeafBytes = 128
	// maxCarvedBytes is the size of the longest new text whose bytes come from a block of leaves.
	maxCarvedBytes = 384
	// MaxCopiedStr is the size up to which a new str has bytes of its own.
	MaxCopiedStr = maxLeafBytes
)

// Str returns a str. Like CPython, it shares the empty and the Latin-1 one-character strings.
func (t *Thread) Str(s string) Value { return t.NewStr(s).Value() }

// NewStr is Str, unwrapped.
func (t *Thread) NewStr(s string) *Str {
	if shared := t.sharedStr(s); shared != nil {
		return shared
	}
	return t.FreshStr(s, 0)
}

// sharedStr returns the one str with this text, or nil if there can be many.
func (t *Thread) sharedStr(s string) *Str {
	if len(s) > 2 {
		return nil
	}
	return t.sharedShortStr(s)
}

func (t *Thread) sharedShortStr(s string) *Str {
	switch {
	case s == "":
		return t.emptyStr
	case len(s) == 1:
		return t.Char(rune(s[0]))
	case s[0]&^1 == 0xC2:
		return t.Char(rune(s[0]&3)<<6 | rune(s[1]&0x3F))
	}
	return nil
}

// FreshStr returns a new object, even for one character. The length in code points may be zero for unknown.
func (t *Thread) FreshStr(s string, length int) *Str {
	if len(s) > maxLeafBytes {
		return &Str{Header: Header{shape: t.exact[KindStr]}, S: s, length: uint32(length)}
	}
	return t.leafCopy(s, length)
}

// leafHead is a Str as far as a leaf has it. The collector never looks, so the stores need no barrier.
type leafHead struct {
	shape, values, data uintptr
	size                int
	length, hash        uint32
}

const leafHeadSize = unsafe.Offsetof(Str{}.extra)

// fill returns where the bytes go.
func (h *leafHead) fill(t *Thread, size, length int) unsafe.Pointer {
	data := unsafe.Add(unsafe.Pointer(h), leafHeadSize)
	h.shape, h.data, h.size, h.length = uintptr(unsafe.Pointer(t.exact[KindStr])), uintptr(data), size, uint32(length)
	return data
}

// leafCopy returns a str with a copy of between one and maxLeafBytes bytes. Most are too few for a call of copy to pay.
func (t *Thread) leafCopy(s string, length int) *Str {
	n := len(s)
	start := t.leaves.carve(leafHeadSize + uintptr(n))
	to, from := (*leafHead)(start).fill(t, n, length), unsafe.Pointer(unsafe.StringData(s))
	switch {
	case n < 4:
		copyEnds[[1]byte](to, from, n)
		*(*byte)(unsafe.Add(to, n>>1)) = *(*byte)(unsafe.Add(from, n>>1))
	case n <= 8:
		copyEnds[[4]byte](to, from, n)
	case n <= 16:
		copyEnds[[8]byte](to, from, n)
	default:
		copy(unsafe.Slice((*byte)(to), n), s)
	}
	return (*Str)(start)
}

// copyEnds copies the first and the last Chunk of n bytes.
func copyEnds[Chunk any](to, from unsafe.Pointer, n int) {
	last := n - int(unsafe.Sizeof(*(*Chunk)(to)))
	*(*Chunk)(to) = *(*Chunk)(from)
	*(*Chunk)(unsafe.Add(to, last)) = *(*Chunk)(unsafe.Add(from, last))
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
	if shared := t.sharedStr(text.View(b)); shared != nil {
		return shared.Value()
	}
	return t.CopyFreshStr(b)
}

// CopyFreshStr is FreshStr with a copy of b.
func (t *Thread) CopyFreshStr(b []byte) Value {
	if len(b) == 0 || len(b) > maxLeafBytes {
		return t.Str(text.View(append(t.textRoom(len(b))[:0], b...)))
	}
	return t.leafCopy(text.View(b), 0).Value()
}

// textRoom returns size bytes, all of which the caller must write.
func (t *Thread) textRoom(size int) []byte {
	if size == 0 || size > maxCarvedBytes {
		return text.Uninitialized(size)
	}
	return unsafe.Slice((*byte)(t.leaves.carve(uintptr(size))), size)
}

// BlankStr is FreshStr for size bytes, all of which the caller must write.
func (t *Thread) BlankStr(size, length int) (Value, []byte) {
	if size == 0 || size > maxLeafBytes {
		room := t.textRoom(size)
		return t.StrOfLength(text.View(room), length), room
	}
	start := t.leaves.carve(leafHeadSize + uintptr(size))
	return (*Str)(start).Value(), unsafe.Slice((*byte)((*leafHead)(start).fill(t, size, length)), size)
}

// BuildStr is BlankStr with a function that writes the bytes.
func (t *Thread) BuildStr(size, length int, fill func([]byte)) Value {
	s, room := t.BlankStr(size, length)
	fill(room)
	return s
}

// Substr returns a piece of parent; a large part of it shares its bytes.
func (t *Thread) Substr(parent *Str, piece string) Value {
	length := 0
	if int(parent.length) == len(parent.S) {
		length = len(piece)
	}
	switch n := len(piece); {
	case n > maxLeafBytes:
		return t.FreshStr(Detached(piece, len(parent.S)), length).Value()
	case n < 2 || n == 2 && piece[0]&^1 == 0xC2:
		return t.sharedShortStr(piece).Value()
	}
	return t.leafCopy(piece, length).Value()
}

// SliceStr is s[start:stop].
func (t *Thread) SliceStr(s *Str, start, stop int) Value {
	length := s.Len()
	start, stop = ClipRun(start, stop, length)
	count := stop - start
	switch {
	case count == 0:
		return t.emptyStr.Value()
	case count == length && s.Exact() == KindStr:
		return s.Value()
	case length == len(s.S):
	case count < stride:
		start = s.Offset(start)
		stop = start + text.Skip(s.S[start:], count)
	default:
		start, stop = s.Offset(start), s.Offset(stop)
	}
	switch piece := s.S[start:stop]; {
	case count == 1:
		return t.CharAt(piece)
	case len(piece) <= maxLeafBytes:
		return t.leafCopy(piece, count).Value()
	default:
		return t.FreshStr(Detached(piece, len(s.S)), count).Value()
	}
}

// Detached copies a scrap of a text of so many bytes, if sharing would keep far more in memory.
func Detached(piece string, whole int) string {
	if len(piece) > maxLeafBytes && len(piece) < whole/4 {
		return strings.Clone(piece)
	}
	return piece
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
	return t.leafCopy(s[:text.Width(s[0])], 1).Value()
}

// NoteLen spares Len the counting.
func (s *Str) NoteLen(length int) { s.length = uint32(length) }

// Char returns the str of one code point.
func (t *Thread) Char(r rune) *Str {
	if r < 256 && t.latin1[r] != nil {
		return t.latin1[r]
	}
	return t.newChar(r)
}

func (t *Thread) newChar(r rune) *Str {
	var room [4]byte
	s := t.leafCopy(text.View(text.Append(room[:0], r)), 1)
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

// IsKnownASCII is IsASCII, but false where that would take counting.
func (s *Str) IsKnownASCII() bool { return len(s.S) == int(s.length) }

// Hash is hash(s) for an exact str.
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.computeHash()
	}
	return spreadHash(s.hash)
}

//go:noinline
func (s *Str) computeHash() { s.hash = shortHash(s.S) }
