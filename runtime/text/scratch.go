package text

import "sync"

// Scratch is where text of unknown length is put together, to be copied out once at its final size.
type Scratch struct{ Bytes []byte }

var scratches = sync.Pool{New: func() any { return &Scratch{make([]byte, 0, 256)} }}

// NewScratch returns an empty one with room for at least so many bytes.
func NewScratch(room int) *Scratch {
	s := scratches.Get().(*Scratch)
	if room > cap(s.Bytes) {
		s.Bytes = Uninitialized(room + room/8)[:0]
	}
	return s
}

// Recycle ends the use of s, whose bytes have grown to used, or were lost if that is nil.
func (s *Scratch) Recycle(used []byte) {
	const mostKept = 1 << 20
	if cap(used) > cap(s.Bytes) {
		s.Bytes = used[:0]
	}
	if cap(s.Bytes) <= mostKept {
		scratches.Put(s)
	}
}
