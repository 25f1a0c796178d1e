package codec

import (
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/names"
)

// Escape is the codec unicode_escape or, if Raw, raw_unicode_escape.
type Escape struct{ Raw bool }

// Encode implements Codec; every character has an escape, so it cannot fail.
func (e Escape) Encode(_ *object.Thread, s *object.Str, _ string) (string, error) {
	out := text.Uninitialized(len(s.S) + text.CountHigh(s.S))[:0]
	for rest := s.S; rest != ""; {
		if plain := rest[:text.ASCIIPrefix(rest)]; plain == "" {
			r, width := text.DecodeWide(rest, 0)
			if rest = rest[width:]; r <= 0xFF && e.Raw {
				out = append(out, byte(r))
			} else {
				out = text.AppendEscape(out, r)
			}
		} else if rest = rest[len(plain):]; e.Raw {
			out = append(out, plain...)
		} else {
			out = text.AppendEscapedBytes(out, plain, 0)
		}
	}
	return text.View(out), nil
}

// shortEscape reads what follows a backslash if it means the same in str and
// bytes. The width is zero if it does not; r is negative for a line continuation.
func shortEscape(s string) (r rune, width int) {
	if at := strings.IndexByte("\\'\"abfnrtv\n", s[0]); at >= 0 {
		return [...]rune{'\\', '\'', '"', '\a', '\b', '\f', '\n', '\r', '\t', '\v', -1}[at], 1
	}
	return readDigits(s, 8, 3)
}

// readDigits reads at most limit digits.
func readDigits(s string, base, limit int) (r rune, width int) {
	for ; width < min(limit, len(s)); width++ {
		digit := text.HexValue(s[width])
		if digit < 0 || digit >= base {
			break
		}
		r = r*rune(base) + rune(digit)
	}
	return r, width
}

// doubt is the first escape that is accepted only with a warning.
type doubt string

func (d *doubt) note(s string, r rune, width int) {
	switch {
	case *d != "":
	case width == 0:
		*d = doubt(`invalid escape sequence '\` + string(rune(s[0])) + "'")
	case r > 0xFF:
		*d = doubt(`invalid octal escape sequence '\` + s[:width] + "'")
	}
}

func (d doubt) warn(t *object.Thread) error {
	if d == "" {
		return nil
	}
	return t.Warnf(object.DeprecationWarning, "%s", string(d))
}

// Decode implements Codec.
func (e Escape) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	d := newDecoder(t, "unicodeescape", data, errors, len(data))
	if e.Raw {
		d.encoding = "rawunicodeescape"
	}
	var doubtful doubt
	s, consumed, err := d.run(final, func() (fault, error) {
		plain := d.at
		for plain < len(d.in) && d.in[plain] < 0x80 && d.in[plain] != '\\' {
			plain++
		}
		rest := d.in[d.at+1:]
		switch {
		case plain > d.at:
			return d.keep(plain - d.at)
		case d.in[d.at] != '\\' || rest == "" && e.Raw && final:
			return d.emit(rune(d.in[d.at]), 1)
		case rest == "":
			return d.unfinished(`\ at end of string`)
		case rest[0] == 'u':
			return e.decodeHex(d, 4, `truncated \uXXXX escape`)
		case rest[0] == 'U':
			return e.decodeHex(d, 8, `truncated \UXXXXXXXX escape`)
		case e.Raw:
		case rest[0] == 'x':
			return e.decodeHex(d, 2, `truncated \xXX escape`)
		case rest[0] == 'N':
			return decodeName(d)
		default:
			r, width := shortEscape(rest)
			if doubtful.note(rest, r, width); r < 0 {
				d.at += 2
				return fault{}, nil
			} else if width > 0 {
				return d.emit(r, 1+width)
			}
		}
		d.out = append(d.out, '\\')
		return d.emit(rune(rest[0]), 2)
	})
	if err == nil {
		err = doubtful.warn(t)
	}
	return s, consumed, err
}

func (e Escape) decodeHex(d *decoder, digits int, truncated string) (fault, error) {
	rest := d.in[d.at+2:]
	switch r, width := readDigits(rest, 16, digits); {
	case width < digits && width == len(rest):
		return d.unfinished(truncated)
	case width < digits:
		return d.invalid(2+width, truncated)
	case uint32(r) <= text.MaxRune:
		return d.emit(r, 2+width)
	case e.Raw:
		return d.invalid(2+width, `\Uxxxxxxxx out of range`)
	}
	return d.invalid(2+digits, "illegal Unicode character")
}

func decodeName(d *decoder) (fault, error) {
	const malformed = `malformed \N character escape`
	rest := d.in[d.at+2:]
	if rest != "" && rest[0] != '{' {
		return d.invalid(2, malformed)
	}
	end := strings.IndexByte(rest, '}')
	switch {
	case end < 0:
		return d.unfinished(malformed)
	case end == 1:
		return d.invalid(3, malformed)
	}
	if r, found := names.Lookup(rest[1:end]); found {
		return d.emit(r, 3+end)
	}
	return d.invalid(3+end, "unknown Unicode character name")
}

// Unescape returns the bytes that the inside of a bytes literal stands for.
func Unescape(t *object.Thread, data, errors string) ([]byte, error) {
	out := make([]byte, 0, len(data))
	var doubtful doubt
	for rest := data; ; {
		plain, escape, found := strings.Cut(rest, `\`)
		switch out = append(out, plain...); {
		case !found:
			return out, doubtful.warn(t)
		case escape == "":
			return nil, t.Errorf(object.ValueError, `Trailing \ in string`)
		case escape[0] != 'x':
			r, width := shortEscape(escape)
			if doubtful.note(escape, r, width); width == 0 {
				r = '\\'
			}
			if rest = escape[width:]; r >= 0 {
				out = append(out, byte(r))
			}
			continue
		}
		r, width := readDigits(escape[1:], 16, 2)
		switch rest = escape[1+width:]; {
		case width == 2:
			out = append(out, byte(r))
		case errors == "replace":
			out = append(out, '?')
		case errors == Strict:
			return nil, t.Errorf(object.ValueError, `invalid \x escape at position %d`, len(data)-len(escape)-1)
		case errors != "ignore":
			return nil, t.Errorf(object.ValueError, "decoding error; unknown error handling code: %s", errors)
		}
	}
}
