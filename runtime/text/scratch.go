package text

import "sync"

// Scratch is where text of unknown length is put together, to be copied out once at its final size.
type Scratch struct{ Bytes []byte }

var scratches = sync.Pool{New: func() any { return &Scratch{make([]byte, 0, 256)} }}

// NewScratch returns an empty one.
func NewScratch() *Scratch { return scratches.Get().(*Scratch) }

// Recycle ends the use of s, whose bytes have grown to used, or were lost if that is nil.
func (s *Scratch) Recycle(used []byte) {
	if cap(used) > cap(s.Bytes) {
		s.Bytes = used[:0]
	}
	scratches.Put(s)
}

// Tile fills out with copies of unit.
func Tile(out []byte, unit string) {
	const few = 16
	if len(unit) == 1 && len(out) <= few {
		for i := range out {
			out[i] = unit[0]
		}
		return
	}
	for done := copy(out, unit); done < len(out); {
		done += copy(out[done:], out[:done])
	}
}
