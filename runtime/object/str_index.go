package object

import (
	"slices"

	"obtype/runtime/text"
)

// stride is how many code points lie between two entries of a table of offsets.
const stride = 16

// strIndex finds the code points of a long str that is not ASCII. It walks from the one
// last found, until so much walking has been done that a table would have been cheaper.
type strIndex struct {
	// last may be past the end of the str, as may the table, since longer ones can share them.
	last    strPlace
	walked  int
	offsets []uint32
	// plain has, for two and for four bytes, how far the text is known to have no character that CPython needs as many for.
	plain [2]uint32
}

// strPlace is a code point's number and its offset in bytes.
type strPlace struct{ index, offset uint32 }

func (s *Str) index() *strIndex {
	if s.extra == nil {
		s.extra = &strExtra{}
	}
	return &s.extra.strIndex
}

// Offset returns the byte offset of code point i, 0 <= i <= Len, in amortised constant time.
func (s *Str) Offset(i int) int {
	switch {
	case s.IsASCII():
		return i
	case int(s.length)-i < stride/2:
		return text.SkipBack(s.S, int(s.length)-i)
	case len(s.S) <= maxLeafBytes || i < 2*stride && s.extra == nil:
		return text.Skip(s.S, i)
	}
	x := s.index()
	from := x.last
	if ahead := i - int(from.index); ahead < -2 || ahead >= stride {
		from = s.placeNear(i)
	}
	offset := int(from.offset)
	switch ahead := i - int(from.index); {
	case ahead == 1:
		offset += text.Width(s.S[offset])
	case ahead > 0:
		offset += text.Skip(s.S[offset:], ahead)
	default:
		offset = text.SkipBack(s.S[:offset], -ahead)
	}
	x.last = strPlace{uint32(i), uint32(offset)}
	return offset
}

// placeNear returns a place from which to walk to code point i.
func (s *Str) placeNear(i int) (nearest strPlace) {
	if x := s.index(); x.offsets == nil {
		least := i
		for _, p := range [...]strPlace{{s.length, uint32(len(s.S))}, x.last} {
			if distance := max(i-int(p.index), int(p.index)-i); distance < least {
				nearest, least = p, distance
			}
		}
		if s.mayWalk(least) {
			return nearest
		}
	}
	return strPlace{uint32(i / stride * stride), s.strideOffsets()[i/stride]}
}

// mayWalk charges for a walk, and reports whether the str should still do without a table.
func (s *Str) mayWalk(distance int) bool {
	const walksPerTable = 3
	x := s.index()
	x.walked += distance + stride
	return x.offsets == nil && x.walked < walksPerTable*int(s.length)
}

// IndexAt is the inverse of Offset, in amortised logarithmic time.
func (s *Str) IndexAt(offset int) (i int) {
	switch {
	case s.IsASCII():
		return offset
	case offset <= maxLeafBytes:
		return text.Len(s.S[:offset])
	}
	x := s.index()
	from := x.last
	if int(from.offset) > len(s.S) {
		from = strPlace{}
	}
	if distance := max(offset-int(from.offset), int(from.offset)-offset); distance > maxLeafBytes && !s.mayWalk(distance) {
		after, _ := slices.BinarySearch(s.strideOffsets(), uint32(offset))
		from = strPlace{uint32((after - 1) * stride), x.offsets[after-1]}
	}
	if i = int(from.index); offset >= int(from.offset) {
		i += text.Len(s.S[from.offset:offset])
	} else {
		i -= text.Len(s.S[offset:from.offset])
	}
	x.last = strPlace{uint32(i), uint32(offset)}
	return i
}

// strideOffsets returns the offset of every strideth code point, at least as far as s goes.
func (s *Str) strideOffsets() []uint32 {
	x := s.index()
	if offsets, count := x.offsets, (int(s.length)+stride-1)/stride; len(offsets) < count {
		if offsets = slices.Grow(offsets, count-len(offsets)); len(offsets) == 0 {
			offsets = append(offsets, 0)
		}
		for offset := int(offsets[len(offsets)-1]); len(offsets) < count; {
			offset += text.Skip(s.S[offset:], stride)
			offsets = append(offsets, uint32(offset))
		}
		x.offsets = offsets
	}
	return x.offsets
}

// At returns code point i.
func (s *Str) At(i int) rune {
	r, _ := text.Decode(s.S[s.Offset(i):])
	return r
}

// CharSize is how many bytes CPython takes for each character of s.
func (s *Str) CharSize() int {
	if s.IsASCII() {
		return 1
	}
	plain, size := new([2]uint32), 1
	if len(s.S) > maxLeafBytes {
		plain = &s.index().plain
	}
	for i, least := range [...]byte{0xC4, 0xF0} { // that such a character starts with
		at := int(plain[i])
		for at < len(s.S) && s.S[at] < least {
			at++
		}
		if plain[i] = uint32(at); at < len(s.S) {
			size *= 2
		}
	}
	return size
}
