package pyio

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

// enterToRead is enter, after which anything written has reached raw.
func (s *buffered) enterToRead(t *thread, action string) error {
	err := s.enter(t, action)
	if err == nil && len(s.pending) > 0 {
		if err = s.flushPending(t); err != nil {
			s.leave()
		}
	}
	return err
}

// take moves bytes to room, reading from raw until it is full, or just once.
// Whole blocks bypass the buffer.
func (s *buffered) take(t *thread, room []byte, once bool) (filled int, err error) {
	for asked := false; ; asked = true {
		count := copy(room[filled:], s.ahead())
		s.used, filled = s.used+count, filled+count
		missing := len(room) - filled
		switch {
		case missing == 0 || once && (asked || filled > 0 && missing <= s.size):
			return filled, nil
		case missing > s.size:
			s.forget()
			if !once {
				missing -= missing % s.size
			}
			count, err = s.rawRead(t, room[filled:filled+missing])
			filled += max(count, 0)
		default:
			count, err = s.fill(t)
		}
		switch {
		case count == wouldBlock && filled == 0:
			return wouldBlock, nil
		case count <= 0:
			return filled, err
		}
	}
}

// newRoom returns bytes to read into. They are cleared if a program's raw stream could see them.
func (s *buffered) newRoom(size int) []byte {
	if s.file != nil {
		return text.Uninitialized(size)
	}
	return make([]byte, size)
}

func (s *buffered) read(t *thread, args arguments) (value, error) {
	size, err := sizeOrNone(t, args.Opt(0))
	if size < -1 {
		return refuse(t, object.ValueError, "read length must be non-negative or -1")
	}
	if err == nil {
		err = s.enterToRead(t, "read of")
	}
	if err != nil {
		return fail(err)
	}
	defer s.leave()
	if size < 0 {
		return s.readAll(t)
	} else if ahead := s.ahead(); size <= len(ahead) {
		s.used += size
		return t.CopyBytes(ahead[:size]), nil
	}
	if err := t.CheckSize(size, 1); err != nil {
		return fail(err)
	}
	room := s.newRoom(size)
	count, err := s.take(t, room, false)
	if count == wouldBlock || err != nil {
		return none(err)
	}
	return trimmed(t, room[:count]), nil
}

func (s *buffered) readAll(t *thread) (value, error) {
	head := slices.Clone(s.ahead())
	s.forget()
	readAll, err := t.OptionalAttrString(s.raw, "readall")
	if err != nil {
		return fail(err)
	}
	if readAll.IsNil() {
		return drain(t, s.raw, head)
	}
	switch rest, err := t.Call(readAll); {
	case err != nil:
		return fail(err)
	case !rest.IsNone() && rest.Kind() != object.KindBytes:
		return refuse(t, object.TypeError, "readall() should return bytes")
	case len(head) == 0:
		return rest, nil
	case !rest.IsNone():
		head = append(head, rest.Bytes().S...)
	}
	return t.BytesFrom(head), nil
}

func (s *buffered) read1(t *thread, args arguments) (value, error) {
	size, err := container.IntOr(t, args.Opt(0), -1)
	if size < 0 {
		size = s.size
	}
	if err == nil {
		err = s.enterToRead(t, "read of")
	}
	if err != nil {
		return fail(err)
	}
	defer s.leave()
	if ahead := s.ahead(); len(ahead) > 0 || size == 0 {
		size = min(size, len(ahead))
		s.used += size
		return t.CopyBytes(ahead[:size]), nil
	}
	if err := t.CheckSize(size, 1); err != nil {
		return fail(err)
	}
	s.forget()
	room := s.newRoom(size)
	count, err := s.rawRead(t, room)
	return object.OrError(trimmed(t, room[:max(count, 0)]), err)
}

func (s *buffered) readInto(t *thread, name string, buffer value) (value, error) {
	room, err := target(t, name, buffer)
	if err == nil {
		err = s.enterToRead(t, "readinto of")
	}
	if err != nil {
		return fail(err)
	}
	defer s.leave()
	return countOrNone(t)(s.take(t, room, name == "readinto1"))
}

func (s *buffered) peek(t *thread, args arguments) (value, error) {
	_, err := container.IntOr(t, args.Opt(0), 0)
	if err == nil {
		err = s.enterToRead(t, "peek of")
	}
	if err != nil {
		return fail(err)
	}
	defer s.leave()
	if len(s.ahead()) == 0 {
		_, err = s.fill(t)
	}
	return object.OrError(t.CopyBytes(s.ahead()), err)
}

func (s *buffered) readLine(t *thread, args arguments) (value, error) {
	limit, err := sizeOrNone(t, args.Opt(0))
	if err == nil {
		err = s.enterToRead(t, "readline of")
	}
	if err != nil {
		return fail(err)
	}
	defer s.leave()
	var line []byte
	for {
		length, complete := lineLength(s.ahead(), limit-len(line))
		piece := s.ahead()[:length]
		if s.used += length; complete && line == nil {
			return t.CopyBytes(piece), nil
		}
		if line = append(line, piece...); complete {
			return t.BytesFrom(line), nil
		}
		if err := later(t.CheckSize(len(line), 1), t.Poll()); err != nil {
			return fail(err)
		}
		if count, err := s.fill(t); count <= 0 {
			return object.OrError(t.BytesFrom(line), err)
		}
	}
}

func (s *buffered) next(t *thread) (line value, err error) {
	if s.Type().Spec() != nil {
		line, err = s.readLine(t, nil)
	} else {
		line, err = t.CallMethod(s.Value(), "readline")
	}
	switch {
	case err != nil:
		return fail(err)
	case line.Kind() != object.KindBytes:
		return refuse(t, object.OSError, "readline() should have returned a bytes object, not '%s'", t.TypeName(line))
	case line.Bytes().S == "":
		return object.Nil, nil
	}
	return line, nil
}
