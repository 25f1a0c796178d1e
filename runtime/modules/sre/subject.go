package sre

import (
	"math"
	"unsafe"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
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

func (s *subject) isText() bool { return s.source.Header().Kind() == object.KindStr }

func (s *subject) isMutable() bool {
	return !s.isText() && s.source.Header().Kind() != object.KindBytes
}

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

// part returns the bytes between two offsets, as far as they still exist.
func (s *subject) part(start, end int) string {
	end = min(max(end, 0), len(s.data))
	return s.data[min(max(start, 0), end):end]
}

// piece is slice for a str, which cannot have changed.
func piece(t *thread, s *object.Str, start, end int) value {
	if start < 0 || start > end {
		start, end = 0, 0
	}
	if end-start == len(s.S) && s.Exact() == object.KindStr {
		return s.Value()
	}
	return t.Substr(s, s.S[start:end])
}

func (s *subject) slice(t *thread, start, end int) value {
	if s.isText() {
		return piece(t, s.source.Str(), start, end)
	}
	switch part := s.part(start, end); {
	case len(part) == len(s.data) && s.source.Exact() == object.KindBytes:
		return s.source
	case s.isMutable():
		return t.CopyBytes(text.ViewBytes(part))
	default:
		return t.Bytes(object.Detached(part, len(s.data)))
	}
}

// join makes a str or bytes, whichever the subject yields, with a copy of data.
func (s *subject) join(t *thread, data []byte) value {
	if s.isText() {
		return t.CopyStr(data)
	}
	return t.CopyBytes(data)
}

// window is the part of a subject that pos and endpos select.
type window struct {
	subject
	start, end int
}

func (w *window) open(t *thread, source, pos, endPos value) (err error) {
	start, end := 0, math.MaxInt
	if !pos.IsNil() || !endPos.IsNil() {
		if start, err = container.IntOr(t, pos, start); err != nil {
			return err
		}
		if end, err = container.IntOr(t, endPos, end); err != nil {
			return err
		}
	}
	if w.subject, err = newSubject(t, source); err != nil {
		return err
	}
	if w.start, w.end = 0, len(w.data); start > 0 || end < len(w.data) {
		w.start, w.end = w.offset(start), w.offset(end)
	}
	return nil
}
