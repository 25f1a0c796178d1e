package sre

import (
	"math"
	"unsafe"

	"obtype/runtime/object"
)

// subject is a str or a bytes-like object. Positions in it are byte offsets,
// which become indexes only when Python asks for them.
type subject struct {
	source value
	data   string // borrowed, unless source is a str or bytes: see refresh
}

func newSubject(t *thread, v value) (subject, error) {
	switch v.Kind() {
	case object.KindStr:
		return subject{v, v.Str().S}, nil
	case object.KindBytes:
		return subject{v, v.Bytes().S}, nil
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return subject{}, t.Errorf(object.TypeError, "expected string or bytes-like object, got '%s'", t.TypeName(v))
	}
	return subject{v, unsafe.String(unsafe.SliceData(data), len(data))}, nil
}

func (s *subject) isText() bool { return s.source.Kind() == object.KindStr }

func (s *subject) isMutable() bool { return !s.isText() && s.source.Kind() != object.KindBytes }

// refresh looks again at a buffer that Python code may have changed.
func (s *subject) refresh(t *thread) error {
	if !s.isMutable() {
		return nil
	}
	fresh, err := newSubject(t, s.source)
	s.data = fresh.data
	return err
}

// offset converts an index, which it clamps.
func (s *subject) offset(index int) int {
	if index <= 0 {
		return 0
	}
	if index < len(s.data) && s.isText() {
		str := s.source.Str()
		return str.Offset(min(index, str.Len()))
	}
	return min(index, len(s.data))
}

// index converts an offset, or -1.
func (s *subject) index(offset int) int {
	if offset > 0 && s.isText() {
		return s.source.Str().IndexAt(offset)
	}
	return offset
}

// part returns the bytes between two offsets, as far as they still exist.
func (s *subject) part(start, end int) string {
	end = min(max(end, 0), len(s.data))
	return s.data[min(max(start, 0), end):end]
}

func (s *subject) slice(t *thread, start, end int) value {
	part := s.part(start, end)
	exact := s.source.Exact()
	switch {
	case len(part) == len(s.data) && (exact == object.KindStr || exact == object.KindBytes):
		return s.source
	case s.isText():
		return t.Str(part)
	case s.isMutable():
		return t.BytesFrom([]byte(part))
	}
	return t.Bytes(part)
}

// join makes a str or bytes, whichever the subject yields.
func (s *subject) join(t *thread, data []byte) value {
	if s.isText() {
		return t.StrFromBytes(data)
	}
	return t.BytesFrom(data)
}

// window is the part of a subject that pos and endpos select.
type window struct {
	subject
	start, end int
}

func newWindow(t *thread, source, pos, endPos value) (w window, err error) {
	if w.start, err = optionalInt(t, pos, 0); err != nil {
		return w, err
	}
	if w.end, err = optionalInt(t, endPos, math.MaxInt); err != nil {
		return w, err
	}
	if w.subject, err = newSubject(t, source); err != nil {
		return w, err
	}
	w.start, w.end = w.offset(w.start), w.offset(w.end)
	return w, nil
}
