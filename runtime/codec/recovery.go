package codec

import (
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// recovery reports the failures of one conversion to its error handler.
type recovery struct {
	t                *object.Thread
	encoding, errors string
	// exception is reused, so that many failures do not copy the input many times.
	exception *object.Exception
}

func (r *recovery) describe(class *object.Spec, input object.Value, start, end int, reason string) (err error) {
	t := r.t
	values := [...]object.Value{t.Int(start), t.Int(end), t.Str(reason)}
	if r.exception == nil {
		r.exception, err = t.NewException(t.Type(class), t.Str(r.encoding), input, values[0], values[1], values[2])
		return err
	}
	for i, name := range [...]string{"start", "end", "reason"} {
		if err := t.SetAttr(r.exception.Value(), t.Intern(name), values[i]); err != nil {
			return err
		}
	}
	return nil
}

// ask calls the handler on the exception, and returns its replacement and position.
func (r *recovery) ask(acceptsBytes bool, complaint string) (object.Value, int, error) {
	t := r.t
	if r.errors == Strict {
		return object.Nil, 0, t.Throw(r.exception)
	}
	handler, err := LookupError(t, r.errors)
	if err != nil {
		return object.Nil, 0, err
	}
	answer, err := t.Call(handler, r.exception.Value())
	if err == nil {
		err = t.Poll()
	}
	if err != nil {
		return object.Nil, 0, err
	}
	if answer.Kind() == object.KindTuple && answer.Tuple().Len() == 2 {
		items := answer.Tuple().Items
		if kind := items[0].Kind(); kind == object.KindStr || acceptsBytes && kind == object.KindBytes {
			position, err := t.ToInt(items[1])
			return items[0], position, err
		}
	}
	return object.Nil, 0, t.Errorf(object.TypeError, "%s", complaint)
}

func (r *recovery) resumeAt(position, length int) (int, error) {
	if position < 0 {
		position += length
	}
	if position < 0 || position > length {
		return 0, r.t.Errorf(object.IndexError, "position %d from error handler out of bounds", position)
	}
	return position, nil
}

// fault is a stretch of input that cannot be decoded.
type fault struct {
	end    int
	reason string
	// unfinished says that more input could mend it.
	unfinished bool
}

// decoder is one conversion from bytes. Its input is in[at:].
type decoder struct {
	recovery
	in  string
	at  int
	out []byte
}

// newDecoder starts with room for as many bytes of text as are expected.
func newDecoder(t *object.Thread, encoding, data, errors string, expected int) *decoder {
	return &decoder{recovery: recovery{t: t, encoding: encoding, errors: errors}, in: data, out: text.Uninitialized(expected)[:0]}
}

// run decodes everything. Each step either advances or describes a fault that starts at d.at.
func (d *decoder) run(final bool, step func() (fault, error)) (string, int, error) {
	for d.at < len(d.in) {
		f, err := step()
		if f.unfinished && !final {
			break
		}
		if f.reason != "" {
			err = d.recover(f)
		}
		if err != nil {
			return "", 0, err
		}
	}
	return text.View(d.out), d.at, nil
}

func (d *decoder) emit(r rune, width int) (fault, error) {
	d.out, d.at = text.Append(d.out, r), d.at+width
	return fault{}, nil
}

// keep passes on bytes that stand for themselves.
func (d *decoder) keep(count int) (fault, error) {
	d.out, d.at = append(d.out, d.in[d.at:d.at+count]...), d.at+count
	return fault{}, nil
}

func (d *decoder) invalid(width int, reason string) (fault, error) {
	return fault{end: d.at + width, reason: reason}, nil
}

func (d *decoder) unfinished(reason string) (fault, error) {
	return fault{len(d.in), reason, true}, nil
}

func (d *decoder) recover(f fault) error {
	t := d.t
	if mend := decodingMender(d.errors); mend != nil {
		if out, used := mend(d.out, d.in[d.at:f.end]); used > 0 {
			d.out, d.at = out, d.at+used
			return nil
		}
	}
	if err := d.describe(object.UnicodeDecodeError, t.Bytes(d.in), d.at, f.end, f.reason); err != nil {
		return err
	}
	replacement, position, err := d.ask(false, "decoding error handler must return (str, int) tuple")
	if err != nil {
		return err
	}
	input, err := inputOf(t, d.exception.Value(), object.KindBytes) // the handler may have replaced it
	if err != nil {
		return err
	}
	d.in, d.out = input.Bytes().S, append(d.out, replacement.Str().S...)
	if d.at, err = d.resumeAt(position, len(d.in)); err != nil {
		return err
	}
	return t.CheckSize(len(d.out), 1)
}

// encoding is the rules of a conversion to bytes.
type encoding struct {
	name, reason string
	// put appends the bytes of s up to the first character that has none, and returns the rest.
	put func(out []byte, s string) (_ []byte, rest string, err error)
	// singly reports each character that fails alone, not in runs.
	singly bool
	// asciiOnly refuses other characters in a handler's replacement.
	asciiOnly bool
	// escapesInline applies surrogateescape as far as it goes, and reports only the rest of a run.
	escapesInline bool
	unit          int // replacement bytes come in multiples of this, if set
}

// run appends the encoding of s to out.
func (e *encoding) run(t *object.Thread, out []byte, s *object.Str, errors string) (_ string, err error) {
	r := recovery{t: t, encoding: e.name, errors: errors}
	for rest := s.S; ; {
		if out, rest, err = e.put(out, rest); rest == "" || err != nil {
			return text.View(out), err
		}
		start := s.IndexAt(len(s.S) - len(rest))
		end := start + 1
		for rest = rest[text.Width(rest[0]):]; !e.singly && rest != ""; end++ {
			var left string
			if _, left, err = e.put(out, rest[:text.Width(rest[0])]); left == "" || err != nil {
				break
			}
			rest = rest[len(left):]
		}
		if err == nil {
			out, end, err = e.recover(&r, out, s, start, end)
		}
		if err != nil {
			return "", err
		}
		rest = s.S[s.Offset(end):]
	}
}

func (e *encoding) recover(r *recovery, out []byte, s *object.Str, start, end int) ([]byte, int, error) {
	t := r.t
	replacement, isBytes, next := "", false, end
	if mend := encodingMender(r.errors); mend != nil {
		replacement = mendAll(s, start, end, mend)
	} else {
		if r.errors == "surrogateescape" && e.escapesInline {
			for ; start < end && isEscapedByte(s.At(start)); start++ {
				out = append(out, byte(s.At(start)))
			}
			if start == end {
				return out, end, nil
			}
		}
		if err := r.describe(object.UnicodeEncodeError, s.Value(), start, end, e.reason); err != nil {
			return nil, 0, err
		}
		answer, position, err := r.ask(true, "encoding error handler must return (str/bytes, int) tuple")
		if err == nil {
			next, err = r.resumeAt(position, s.Len())
		}
		if err != nil {
			return nil, 0, err
		}
		if isBytes = answer.Kind() == object.KindBytes; isBytes {
			replacement = answer.Bytes().S
		} else {
			replacement = answer.Str().S
		}
	}
	out, refused, err := e.putReplacement(out, replacement, isBytes)
	if err == nil && refused != "" {
		if err = r.describe(object.UnicodeEncodeError, s.Value(), start, end, e.reason); err == nil {
			err = t.Throw(r.exception)
		}
	}
	if err != nil {
		return nil, 0, err
	}
	return out, next, t.CheckSize(len(out), 1)
}

func (e *encoding) putReplacement(out []byte, replacement string, isBytes bool) (_ []byte, refused string, err error) {
	switch {
	case isBytes && len(replacement)%max(e.unit, 1) == 0:
		return append(out, replacement...), "", nil
	case isBytes || e.asciiOnly && !text.IsASCII(replacement):
		return out, replacement, nil
	}
	return e.put(out, replacement)
}
