package codec

import (
	"strconv"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/names"
)

const replacementCharacter = "\uFFFD"

// decodingMender returns what a standard handler does to bytes that cannot be
// decoded: it appends their replacement and counts those it dealt with.
func decodingMender(errors string) func(out []byte, bad string) ([]byte, int) {
	switch errors {
	case "ignore":
		return func(out []byte, bad string) ([]byte, int) { return out, len(bad) }
	case "replace":
		return func(out []byte, bad string) ([]byte, int) { return append(out, replacementCharacter...), len(bad) }
	case "backslashreplace":
		return func(out []byte, bad string) ([]byte, int) {
			for _, c := range []byte(bad) {
				out = text.AppendEscape(out, rune(c))
			}
			return out, len(bad)
		}
	case "surrogateescape":
		return func(out []byte, bad string) (_ []byte, used int) {
			for ; used < min(len(bad), 4) && bad[used] >= 0x80; used++ {
				out = text.Append(out, 0xDC00+rune(bad[used]))
			}
			return out, used
		}
	}
	return nil
}

// encodingMender returns what a standard handler writes for a character that cannot be encoded.
func encodingMender(errors string) func(out []byte, r rune) []byte {
	switch errors {
	case "ignore":
		return func(out []byte, _ rune) []byte { return out }
	case "replace":
		return func(out []byte, _ rune) []byte { return append(out, '?') }
	case "backslashreplace":
		return text.AppendEscape
	case "xmlcharrefreplace":
		return func(out []byte, r rune) []byte {
			return append(strconv.AppendInt(append(out, "&#"...), int64(r), 10), ';')
		}
	case "namereplace":
		return func(out []byte, r rune) []byte {
			if name := names.Name(r); name != "" {
				return append(out, `\N{`+name+"}"...)
			}
			return text.AppendEscape(out, r)
		}
	}
	return nil
}

func mendAll(s *object.Str, start, end int, mend func([]byte, rune) []byte) string {
	var out []byte
	for rest := s.S[s.Offset(start):]; start < end; start++ {
		r, width := text.Decode(rest)
		out, rest = mend(out, r), rest[width:]
	}
	return text.View(out)
}

func isEscapedByte(r rune) bool { return r >= 0xDC80 && r <= 0xDCFF }

// standardHandler is an error handler as codecs.lookup_error returns it.
type standardHandler struct{ name, function, doc string }

func standardHandlers() []standardHandler {
	return []standardHandler{
		{Strict, "strict_errors", "Raise the error."},
		{"ignore", "ignore_errors", "Skip what cannot be converted."},
		{"replace", "replace_errors", "Put ? or U+FFFD for what cannot be converted."},
		{"xmlcharrefreplace", "xmlcharrefreplace_errors", "Put &#number; for what cannot be encoded."},
		{"backslashreplace", "backslashreplace_errors", "Put an escape sequence for what cannot be converted."},
		{"namereplace", "namereplace_errors", `Put \N{name} for what cannot be encoded.`},
		{"surrogatepass", "surrogatepass", "Convert surrogates like other characters."},
		{"surrogateescape", "surrogateescape", "Carry bytes that cannot be decoded in surrogates."},
	}
}

// failure is what a UnicodeError says, with its positions brought into range.
type failure struct {
	exception  object.Value
	input      object.Value
	start, end int
}

func inputOf(t *object.Thread, exception object.Value, kind object.Kind) (object.Value, error) {
	input, err := t.GetAttrString(exception, "object")
	switch {
	case err != nil || input.Kind() == kind:
		return input, err
	case input.IsNone():
		return object.Nil, t.Errorf(object.TypeError, "object attribute not set")
	case kind == object.KindBytes:
		return object.Nil, t.Errorf(object.TypeError, "object attribute must be bytes")
	}
	return object.Nil, t.Errorf(object.TypeError, "object attribute must be unicode")
}

func readFailure(t *object.Thread, exception object.Value, kind object.Kind) (f failure, err error) {
	f.exception = exception
	if f.input, err = inputOf(t, exception, kind); err != nil {
		return f, err
	}
	var size int
	if kind == object.KindStr {
		size = f.input.Str().Len()
	} else {
		size = len(f.input.Bytes().S)
	}
	var bounds [2]int
	for i, name := range [...]string{"start", "end"} {
		v, err := t.GetAttrString(exception, name)
		if err == nil {
			bounds[i], err = t.ToInt(v)
		}
		if err != nil {
			return f, err
		}
	}
	f.start, f.end = max(min(bounds[0], size-1), 0), min(max(bounds[1], 1), size)
	return f, nil
}

func (h standardHandler) call(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	exception := args[0]
	if h.name == Strict {
		if exception.Kind() != object.KindException {
			return object.Nil, t.Errorf(object.TypeError, "codec must pass exception instance")
		}
		return object.Nil, t.Throw(exception.Exception())
	}
	answer, kind := h.answerEncoding, object.KindStr
	switch {
	case t.HasType(exception, object.UnicodeEncodeError):
	case t.HasType(exception, object.UnicodeDecodeError) && (decodingMender(h.name) != nil || h.name == "surrogatepass"):
		answer, kind = h.answerDecoding, object.KindBytes
	case t.HasType(exception, object.UnicodeTranslateError) && decodingMender(h.name) != nil && encodingMender(h.name) != nil:
		answer = h.answerTranslating
	default:
		return object.Nil, t.Errorf(object.TypeError, "don't know how to handle %s in error callback", t.TypeName(exception))
	}
	f, err := readFailure(t, exception, kind)
	if err != nil {
		return object.Nil, err
	}
	replacement, next := answer(t, f)
	if replacement.IsNil() {
		return object.Nil, t.Throw(exception.Exception())
	}
	return t.Tuple(replacement, t.Int(next)), nil
}

func (h standardHandler) answerTranslating(t *object.Thread, f failure) (object.Value, int) {
	if h.name == "replace" {
		return t.Str(strings.Repeat(replacementCharacter, max(f.end-f.start, 0))), f.end
	}
	return h.answerEncoding(t, f)
}

func (h standardHandler) answerEncoding(t *object.Thread, f failure) (object.Value, int) {
	s := f.input.Str()
	if mend := encodingMender(h.name); mend != nil {
		return t.Str(mendAll(s, f.start, f.end, mend)), f.end
	}
	form := f.transformation(t)
	var out []byte
	for i := f.start; i < f.end; i++ {
		r := s.At(i)
		wide, isWide := form.(Wide)
		switch {
		case h.name == "surrogateescape" && isEscapedByte(r):
			out = append(out, byte(r))
		case h.name == "surrogateescape" || !text.IsSurrogate(r) || form == nil:
			return object.Nil, 0
		case isWide:
			out = wide.appendUnit(out, r)
		default:
			out = text.Append(out, r)
		}
	}
	return t.BytesFrom(out), f.end
}

func (h standardHandler) answerDecoding(t *object.Thread, f failure) (object.Value, int) {
	data := f.input.Bytes().S
	if mend := decodingMender(h.name); mend != nil {
		out, used := mend(nil, data[f.start:max(f.start, f.end)])
		switch {
		case h.name != "surrogateescape":
			return t.StrFromBytes(out), f.end
		case used == 0:
			return object.Nil, 0
		}
		return t.StrFromBytes(out), f.start + used
	}
	rest, r, width := data[f.start:], rune(0), 0
	switch form := f.transformation(t).(type) {
	case Wide:
		if len(rest) >= form.Size {
			r, width = form.unit(rest), form.Size
		}
	case utf8Codec:
		if len(rest) >= 3 && rest[0] == 0xED && rest[1]&0xC0 == 0x80 && rest[2]&0xC0 == 0x80 {
			r, width = text.Decode(rest)
		}
	}
	if !text.IsSurrogate(r) {
		return object.Nil, 0
	}
	return t.Char(r).Value(), f.start + width
}

// transformation returns the form of Unicode that failed, or nil for any other encoding.
func (f failure) transformation(t *object.Thread) Codec {
	name, _ := t.GetAttrString(f.exception, "encoding")
	if name.Kind() != object.KindStr {
		return nil
	}
	if name.Str().S == "CP_UTF8" {
		return UTF8
	}
	if form := Builtin(name.Str().S); form != ASCII && form != Latin1 {
		return form
	}
	return nil
}
