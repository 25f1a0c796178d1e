package pyio

import (
	"io"
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// stringIO is a StringIO. Its position counts characters, and may be past the end.
type stringIO struct {
	object.Header
	// The content is chars and then tail. Text that is only appended and
	// read in order, as most is, stays in tail and is never taken apart.
	chars            []rune
	tail             []byte
	length, position int
	// While there are no chars, the character at readTo starts at readOffset in tail.
	readTo, readOffset int

	newline       newline
	endings       endings
	ready, closed bool
}

func init() { stringIOType.Define(defineStringIO) }

func defineStringIO(b *object.Builder) {
	const signature = `StringIO(initial_value='', newline='\n')`
	b.Doc(signature + "\n--\n\nA stream of text that is kept in memory. newline is as for open.")
	b.Slots.New, b.Slots.Next = object.NewEmpty[stringIO], getter((*stringIO).next)
	b.Initializer(signature, bind(func(s *stringIO, t *thread, args arguments) (value, error) {
		return none(s.restart(t, args.Opt(0), args.Opt(1).Or(t.Str("\n"))))
	}))
	open := func(signature string, f func(*stringIO, *thread, arguments) (value, error)) {
		method(b, signature, func(t *thread, self value, args arguments) (value, error) {
			s := object.As[stringIO](self)
			if err := s.check(t); err != nil {
				return fail(err)
			}
			return f(s, t, args)
		})
	}
	method(b, "close", bind(func(s *stringIO, _ *thread, _ arguments) (value, error) {
		s.chars, s.tail, s.length, s.closed = nil, nil, 0, true
		return object.None, nil
	}))
	open("getvalue", func(s *stringIO, t *thread, _ arguments) (value, error) { return s.content(t), nil })
	open("read($self, size=-1, /)", func(s *stringIO, t *thread, args arguments) (value, error) {
		size, err := sizeOrNone(t, args.Opt(0))
		if err != nil {
			return fail(err)
		}
		if size < 0 && s.position == 0 {
			s.position = s.length
			return s.content(t), nil
		}
		return s.take(t, s.ahead(size, false)), nil
	})
	open("readline($self, size=-1, /)", (*stringIO).readLine)
	open("tell", func(s *stringIO, t *thread, _ arguments) (value, error) { return t.Int(s.position), nil })
	open("truncate($self, pos=None, /)", (*stringIO).truncate)
	open("seek($self, pos, whence=0, /)", (*stringIO).seek)
	method(b, "write($self, s, /)", bind(func(s *stringIO, t *thread, args arguments) (value, error) {
		if s.ready && args[0].Kind() != object.KindStr {
			return refuse(t, object.TypeError, "string argument expected, got '%s'", t.TypeName(args[0]))
		}
		if err := s.check(t); err != nil {
			return fail(err)
		}
		return object.OrError(t.Int(args[0].Str().Len()), s.write(t, args[0].Str()))
	}))
	for _, name := range [...]string{"seekable", "readable", "writable"} {
		open(name, func(*stringIO, *thread, arguments) (value, error) { return object.True, nil })
	}
	open("__getstate__", func(s *stringIO, t *thread, _ arguments) (value, error) {
		ending := t.Str(s.newline.ending)
		if s.newline.translating {
			ending = object.None
		}
		return t.Tuple(s.content(t), ending, t.Int(s.position), savedAttributes(t, s.Value())), nil
	})
	method(b, "__setstate__($self, state, /)", bind((*stringIO).setState))
	b.GetSet("closed", "", getter(func(s *stringIO, t *thread) (value, error) {
		if !s.ready {
			return fail(s.check(t))
		}
		return object.Bool(s.closed), nil
	}), nil)
	b.GetSet("newlines", "", getter(func(s *stringIO, t *thread) (value, error) { return object.OrError(s.endings.report(t), s.check(t)) }), nil)
	b.GetSet("line_buffering", "", getter(func(s *stringIO, t *thread) (value, error) { return object.OrError(object.False, s.check(t)) }), nil)
}

func (s *stringIO) check(t *thread) error {
	switch {
	case !s.ready:
		return t.Errorf(object.ValueError, "I/O operation on uninitialized object")
	case s.closed:
		return t.Errorf(object.ValueError, "I/O operation on closed file")
	}
	return nil
}

func (s *stringIO) restart(t *thread, initial, ending value) (err error) {
	if !ending.IsNone() && ending.Kind() != object.KindStr {
		return t.Errorf(object.TypeError, "newline must be str or None, not %s", t.TypeName(ending))
	}
	lines, ok := parseNewline(ending)
	switch {
	case !ok:
		return t.Errorf(object.ValueError, "illegal newline value: %s", t.ReprOr(ending))
	case !initial.IsNilOrNone() && initial.Kind() != object.KindStr:
		return t.Errorf(object.TypeError, "initial_value must be str or None, not %s", t.TypeName(initial))
	}
	if *s = (stringIO{Header: s.Header, newline: lines, ready: true}); !initial.IsNilOrNone() {
		err = s.write(t, initial.Str())
		s.position = 0
	}
	return err
}

func (s *stringIO) characters() []rune {
	if len(s.tail) > 0 {
		s.chars = slices.Grow(s.chars, s.length-len(s.chars))
		for rest := text.View(s.tail); rest != ""; {
			r, width := text.Decode(rest)
			s.chars, rest = append(s.chars, r), rest[width:]
		}
		s.tail = nil
	}
	return s.chars
}

func appendChars(out []byte, chars []rune) []byte {
	for _, r := range chars {
		if r < 0x80 {
			out = append(out, byte(r))
		} else {
			out = text.Append(out, r)
		}
	}
	return out
}

func (s *stringIO) content(t *thread) value {
	if len(s.chars) == 0 {
		return t.StrOfLength(text.View(s.tail), s.length) // tail is only ever appended to
	}
	return t.StrFromBytes(append(appendChars(make([]byte, 0, s.length), s.chars), s.tail...))
}

func (s *stringIO) write(t *thread, str *object.Str) error {
	written := str.S
	switch ending := s.newline.ending; {
	case written == "":
		return nil
	case ending == "":
		written = s.endings.pass(written, s.newline.translating, true)
	case ending != "\n":
		written = strings.ReplaceAll(written, "\n", ending)
	}
	if s.position == s.length {
		if len(s.tail)+len(written) > cap(s.tail) {
			if err := t.CheckSize(len(s.tail)+len(written), 1); err != nil {
				return err
			}
			s.tail = slices.Grow(s.tail, max(len(s.tail), len(written), 64))
		}
		s.tail = append(s.tail, written...)
		s.length += str.Len() + len(written) - len(str.S) // only line endings have changed
		s.position = s.length
		return nil
	}
	const charSize = 4
	s.characters()
	chars := text.Runes(written)
	err := overwrite(t, &s.chars, s.position, chars, charSize)
	if err == nil {
		s.length, s.position = len(s.chars), s.position+len(chars)
	}
	return err
}

// ahead returns up to limit characters from the position on. For a line, it may stop after the first line ending.
func (s *stringIO) ahead(limit int, forLine bool) string {
	switch {
	case s.position >= s.length:
		return ""
	case len(s.chars) > 0:
	case len(s.tail) == s.length || s.position == 0:
		return prefix(text.View(s.tail[s.position:]), limit)
	case s.position == s.readTo:
		return prefix(text.View(s.tail[s.readOffset:]), limit)
	}
	chars := upTo(s.characters(), s.position, limit)
	if forLine {
		chars = chars[:s.lineBound(chars)]
	}
	return text.View(appendChars(make([]byte, 0, len(chars)), chars))
}

// lineBound returns a length that takes in the first line, and little else.
func (s *stringIO) lineBound(chars []rune) int {
	for i, r := range chars {
		switch ending := s.newline.ending; {
		case r > '\r':
		case ending == "" && (r == '\n' || r == '\r' && !s.newline.translating), ending == string(r), ending == "\r\n" && r == '\n' && i > 0 && chars[i-1] == '\r':
			return min(i+2, len(chars))
		}
	}
	return len(chars)
}

// take moves past the start of what ahead gave.
func (s *stringIO) take(t *thread, piece string) value {
	if piece == "" {
		return t.Str("")
	}
	taken := t.CopyStr(text.ViewBytes(piece))
	if s.position != s.readTo {
		s.readOffset = s.position // which is zero, or all is ASCII so far
	}
	s.position += taken.Str().Len()
	s.readTo, s.readOffset = s.position, s.readOffset+len(piece)
	return taken
}

func (s *stringIO) readLine(t *thread, args arguments) (value, error) {
	limit, err := sizeOrNone(t, args.Opt(0))
	if err != nil {
		return fail(err)
	}
	line := s.ahead(limit, true)
	if end := s.newline.lineEnd(line); end >= 0 {
		line = line[:end]
	}
	return s.take(t, line), nil
}

func (s *stringIO) next(t *thread) (line value, err error) {
	switch err = s.check(t); {
	case err != nil:
	case s.Type().Spec() != nil:
		line, err = s.readLine(t, nil)
	default:
		line, err = t.CallMethod(s.Value(), "readline")
	}
	return textLine(t, line, err)
}

func (s *stringIO) truncate(t *thread, args arguments) (value, error) {
	size, err := truncation(t, args.Opt(0), s.position)
	switch {
	case err != nil:
		return fail(err)
	case size < 0:
		return refuse(t, object.ValueError, "Negative size value %d", size)
	case size == 0:
		s.chars, s.tail, s.length, s.readTo, s.readOffset = nil, nil, 0, 0, 0
	case size < s.length:
		s.chars, s.length = s.characters()[:size], size
	}
	return t.Int(size), nil
}

func (s *stringIO) seek(t *thread, args arguments) (value, error) {
	offset, whence, err := seekArguments(t, args)
	switch {
	case err != nil:
		return fail(err)
	case whence < io.SeekStart || whence > io.SeekEnd:
		return refuse(t, object.ValueError, "Invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return refuse(t, object.ValueError, "Negative seek position %d", offset)
	case whence != io.SeekStart && offset != 0:
		return refuse(t, object.OSError, "Can't do nonzero cur-relative seeks")
	}
	s.position = [...]int{offset, s.position, s.length}[whence]
	return t.Int(s.position), nil
}

func (s *stringIO) setState(t *thread, args arguments) (_ value, err error) {
	if s.closed {
		return fail(s.check(t))
	}
	s.position, err = restore(t, s.Value(), args[0], 2, func(items []value) error {
		err := s.restart(t, items[0], items[1])
		if err == nil && !items[0].IsNone() { // its line endings were translated before it was saved
			s.tail, s.length = []byte(items[0].Str().S), items[0].Str().Len()
		}
		return err
	})
	return none(err)
}
