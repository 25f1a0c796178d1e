package json

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// The characters with short escapes, and their letters.
const (
	escaped = "\"\\\b\f\n\r\t/"
	letters = `"\bfnrt/`
)

// ordinaryEnd returns where the bytes from at on end that a JSON string may hold as they are.
func ordinaryEnd(s string, at int, ascii bool) int {
	var beyond uint64
	if ascii {
		beyond = text.HighBits
	}
	for ; ; at += 8 {
		var w uint64
		if at+8 <= len(s) {
			w = text.WordAt(s, at)
		} else {
			w = text.LastWord(s, at) // its zeros end the search
		}
		// Only the first mark counts, so a borrow or carry from a marked byte does no harm.
		flipped, backslashes := w^('"'^' ')*text.EachByte, w^'\\'*text.EachByte // the quote takes the place of the space
		marks := ((flipped - '!'*text.EachByte) | (backslashes - text.EachByte)) &^ w
		if marks = marks&text.HighBits | (w+text.EachByte|w)&beyond; marks != 0 {
			return at + text.FirstMark(marks)
		}
	}
}

func quoter(ascii bool) object.Native {
	return func(t *thread, _ value, args object.Args) (value, error) {
		if err := requireStr(t, args[0]); err != nil {
			return object.Nil, err
		}
		s := args[0].Str().S
		return t.CopyStr(AppendQuoted(slices.Grow(make([]byte, 0, 128), len(s)+2), s, ascii)), nil
	}
}

// AppendQuoted writes the JSON for a text.
func AppendQuoted(out []byte, s string, ascii bool) []byte {
	at := ordinaryEnd(s, 0, ascii)
	if out = append(append(out, '"'), s[:at]...); at < len(s) {
		out = appendEscaped(out, s[at:], ascii)
	}
	return append(out, '"')
}

func appendEscaped(out []byte, s string, ascii bool) []byte {
	for at := 0; at < len(s); {
		if c := s[at]; c < utf8.RuneSelf || !ascii {
			end := ordinaryEnd(s, at, ascii)
			if out, at = append(out, s[at:end]...), end; at == len(s) {
				break
			}
		}
		r, width := text.Decode(s[at:])
		switch at += width; {
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			out = appendUnit(appendUnit(out, high), low)
		case r < utf8.RuneSelf && strings.IndexByte(escaped, byte(r)) >= 0:
			out = append(out, '\\', letters[strings.IndexByte(escaped, byte(r))])
		default:
			out = appendUnit(out, r)
		}
	}
	return out
}

func appendUnit(out []byte, r rune) []byte {
	const digits = "0123456789abcdef"
	return append(out, '\\', 'u', digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}

func scanString(t *thread, _ value, args object.Args) (value, error) {
	index, err := t.ToInt(args[1])
	if err != nil {
		return object.Nil, err
	}
	strict, err := t.Flag(args.Opt(2), true)
	if err == nil {
		err = requireStr(t, args[0])
	}
	if err != nil {
		return object.Nil, err
	}
	doc := args[0].Str()
	if index < 0 || index > doc.Len() {
		return object.Nil, t.Errorf(object.ValueError, "end is out of bounds")
	}
	d := decoder{t: t, scanner: &scanner{strict: strict}, doc: doc, s: doc.S, pos: doc.Offset(index)}
	s, err := d.string()
	if err != nil {
		return object.Nil, err
	}
	return t.Tuple(t.Str(s), t.Int(doc.IndexAt(d.pos))), nil
}

// string decodes from after an opening quote to after the closing one.
func (d *decoder) string() (string, error) {
	s, end := d.s, ordinaryEnd(d.s, d.pos, false)
	if start := d.pos; end < len(s) && s[end] == '"' {
		d.pos = end + 1
		if d.dialect != nil {
			return d.decoded(object.Detached(s[start:end], len(s)))
		}
		return object.Detached(s[start:end], len(s)), nil
	}
	return d.escapedString(end)
}

// decoded returns the text of a part of the document that has no escapes.
func (d *decoder) decoded(part string) (string, error) {
	if d.dialect == nil || part == "" {
		return part, nil
	}
	return d.dialect.Decode(d.t, d.doc, part, d.encoding)
}

// escapedString is string, from the first character that needs a closer look.
func (d *decoder) escapedString(i int) (string, error) {
	s, start, out := d.s, d.pos, make([]byte, 0, 128)
	for plain := start; i < len(s); {
		switch c := s[i]; {
		case c == '"':
			d.pos = i + 1
			last, err := d.decoded(s[plain:i])
			return string(append(out, last...)), err
		case c < ' ' && d.strict:
			return "", d.fail("Invalid control character at", i)
		case c != '\\' || i+1 == len(s):
			i = ordinaryEnd(s, i+1, false)
			continue
		}
		if plain < i {
			part, err := d.decoded(s[plain:i])
			if err != nil {
				return "", err
			}
			out = append(out, part...)
		}
		r, width, err := d.escape(i)
		if err != nil {
			return "", err
		}
		out = text.Append(out, r)
		i += width
		plain = i
	}
	return "", d.failAtIndex("Unterminated string starting at", d.doc.IndexAt(start)-1)
}

func (d *decoder) escape(at int) (r rune, width int, err error) {
	s := d.s[at:]
	if s[1] != 'u' {
		if short := strings.IndexByte(letters, s[1]); short >= 0 {
			return rune(escaped[short]), 2, nil
		}
		return 0, 0, d.fail(`Invalid \escape`, at)
	}
	if r = unit(s); r < 0 {
		return 0, 0, d.fail(`Invalid \uXXXX escape`, at+1)
	}
	if text.IsSurrogate(r) && strings.HasPrefix(s[6:], `\u`) {
		if pair := utf16.DecodeRune(r, unit(s[6:])); pair != utf8.RuneError {
			return pair, 12, nil
		}
	}
	return r, 6, nil
}

// unit reads the "\uXXXX" that s begins with, which something must follow, or returns -1.
func unit(s string) rune {
	if len(s) <= 6 {
		return -1
	}
	return max(rune(text.HexValue(s[2])<<12|text.HexValue(s[3])<<8|text.HexValue(s[4])<<4|text.HexValue(s[5])), -1)
}
