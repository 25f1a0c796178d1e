package json

import (
	"encoding/hex"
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

// ordinary marks the bytes that a JSON string may hold as they are.
var ordinary = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= ' ' && c != '"' && c != '\\'
	}
	return table
}()

func quoter(ascii bool) object.Native {
	return func(t *thread, _ value, args object.Args) (value, error) {
		if err := requireStr(t, args[0]); err != nil {
			return object.Nil, err
		}
		s := args[0].Str().S
		return t.CopyStr(appendQuoted(slices.Grow(make([]byte, 0, 128), len(s)+2), s, ascii)), nil
	}
}

func appendQuoted(out []byte, s string, ascii bool) []byte {
	out = append(out, '"')
	plain := 0
	for i := 0; i < len(s); {
		c := s[i]
		if ordinary[c] && (c < 0x7F || !ascii) {
			i++
			continue
		}
		r, width := text.Decode(s[i:])
		out = append(out, s[plain:i]...)
		if short := strings.IndexByte(escaped, c); short >= 0 {
			out = append(out, '\\', letters[short])
		} else if r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			out = appendUnit(appendUnit(out, high), low)
		} else {
			out = appendUnit(out, r)
		}
		i += width
		plain = i
	}
	return append(append(out, s[plain:]...), '"')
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
	s, end := d.s, d.pos
	for end < len(s) && ordinary[s[end]] {
		end++
	}
	if start := d.pos; end < len(s) && s[end] == '"' {
		d.pos = end + 1
		return s[start:end], nil
	}
	return d.escapedString(end)
}

// escapedString is string, from the first character that needs a closer look.
func (d *decoder) escapedString(i int) (string, error) {
	s, start, out := d.s, d.pos, make([]byte, 0, 128)
	for plain := start; i < len(s); {
		switch c := s[i]; {
		case c == '"':
			d.pos = i + 1
			return string(append(out, s[plain:i]...)), nil
		case c < ' ' && d.strict:
			return "", d.fail("Invalid control character at", i)
		case c != '\\' || i+1 == len(s):
			i++
			continue
		}
		r, width, err := d.escape(i)
		if err != nil {
			return "", err
		}
		out = text.Append(append(out, s[plain:i]...), r)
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
	var n [2]byte
	if _, err := hex.Decode(n[:], text.ViewBytes(s[2:6])); err != nil {
		return -1
	}
	return rune(n[0])<<8 | rune(n[1])
}
