package text

import (
	"encoding/binary"
	"slices"
)

// Put copies s to the start of out and returns the rest of out.
func Put(out []byte, s string) []byte { return out[PutAt(out, 0, s):] }

// PutAt copies s to a position in out and returns the one after it.
func PutAt(out []byte, at int, s string) int {
	if len(s) == 1 {
		out[at] = s[0]
	} else {
		copy(out[at:at+len(s)], s)
	}
	return at + len(s)
}

// Tile fills out with copies of unit.
func Tile(out []byte, unit string) {
	const few = 128
	switch {
	case len(unit) != 1 || len(out) > few:
		for done := copy(out, unit); done < len(out); {
			done += copy(out[done:], out[:done])
		}
	case len(out) >= 8:
		word := uint64(unit[0]) * EachByte
		for binary.LittleEndian.PutUint64(out[len(out)-8:], word); len(out) > 8; out = out[8:] {
			binary.LittleEndian.PutUint64(out, word)
		}
	default:
		for i := range out {
			out[i] = unit[0]
		}
	}
}

// InsertCopies inserts count copies of unit, if that is positive.
func InsertCopies(out []byte, at int, unit string, count int) []byte {
	if count <= 0 {
		return out
	}
	size := count * len(unit)
	out = slices.Grow(out, size)[:len(out)+size]
	copy(out[at+size:], out[at:])
	Tile(out[at:at+size], unit)
	return out
}
