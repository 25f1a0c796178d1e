package text

import "sync"

// Scratch is where text of unknown length is put together, to be copied out once at its final size.
// Short text stays in the Scratch itself, which belongs on the stack.
type Scratch struct {
	borrowed *[]byte
	short    [256]byte
}

var longRooms = sync.Pool{New: func() any { return new([]byte) }}

// Start returns no bytes, with room for at least so many.
func (s *Scratch) Start(room int) []byte {
	if room > len(s.short) {
		return s.borrow(nil, room)
	}
	return s.short[:0]
}

// Append is append, for a piece that may be long.
func (s *Scratch) Append(out []byte, piece string) []byte {
	if len(piece) > cap(out)-len(out) {
		out = s.borrow(out, len(piece))
	}
	return append(out, piece...)
}

// borrow moves out to where so many more bytes fit.
func (s *Scratch) borrow(out []byte, more int) []byte {
	if s.borrowed == nil {
		s.borrowed = longRooms.Get().(*[]byte)
	}
	if size := len(out) + more; size > cap(*s.borrowed) {
		*s.borrowed = Uninitialized(max(size+size/8, 2*len(out)))
	}
	return (*s.borrowed)[:copy(*s.borrowed, out)]
}

// Recycle ends the use of the bytes.
func (s *Scratch) Recycle() {
	const mostKept = 1 << 20
	if s.borrowed != nil && cap(*s.borrowed) <= mostKept {
		longRooms.Put(s.borrowed)
	}
}
