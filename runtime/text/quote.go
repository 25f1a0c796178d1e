package text

import (
	"strings"

	"obtype/runtime/text/ucd"
)

const hexDigits = "0123456789abcdef"

// AppendHex appends the low digits of n in hexadecimal.
func AppendHex(b []byte, n rune, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		b = append(b, hexDigits[n>>shift&15])
	}
	return b
}

// AppendEscape appends r as \xhh, \uhhhh or \Uhhhhhhhh.
func AppendEscape(b []byte, r rune) []byte {
	switch {
	case r < 0x100:
		return AppendHex(append(b, `\x`...), r, 2)
	case r < 0x10000:
		return AppendHex(append(b, `\u`...), r, 4)
	}
	return AppendHex(append(b, `\U`...), r, 8)
}

// QuoteFor returns the quotation mark that repr puts around s.
func QuoteFor(s string) byte {
	if strings.IndexByte(s, '\'') >= 0 && strings.IndexByte(s, '"') < 0 {
		return '"'
	}
	return '\''
}

// Quote is the repr of a str.
func Quote(s string) string { return string(AppendQuoted(make([]byte, 0, len(s)+2), s)) }

// AppendQuoted appends the repr of a str.
func AppendQuoted(b []byte, s string) []byte {
	quote := QuoteFor(s)
	return append(appendEscaped(append(b, quote), s, quote, true), quote)
}

// QuoteBytes is the repr of a bytes object.
func QuoteBytes(s string) string {
	quote := QuoteFor(s)
	var scratch Scratch
	defer scratch.Recycle()
	b := scratch.Start(len(s) + len(s)/8 + 3*CountHigh(s) + 3)
	return string(append(AppendEscapedBytes(append(b, 'b', quote), s, quote), quote))
}

// AppendEscapedBytes appends bytes as they are written between two quotation marks.
func AppendEscapedBytes(b []byte, s string, quote byte) []byte {
	return appendEscaped(b, s, quote, false)
}

func appendEscaped(b []byte, s string, quote byte, isText bool) []byte {
	copied := 0
	for i := 0; i < len(s); {
		c := s[i]
		if c >= ' ' && c < 0x7F && c != quote && c != '\\' {
			i++
			continue
		}
		r, width := rune(c), 1
		if isText && c >= 0x80 {
			if r, width = Decode(s[i:]); ucd.ClassOf(r)&ucd.Printable != 0 {
				i += width
				continue
			}
		}
		if copied < i {
			b = append(b, s[copied:i]...)
		}
		switch {
		case r >= 0x7F && r <= 0xFF:
			b = append(b, '\\', 'x', hexDigits[r>>4], hexDigits[r&15])
		case c == '\n':
			b = append(b, `\n`...)
		case c == '\r':
			b = append(b, `\r`...)
		case c == '\t':
			b = append(b, `\t`...)
		case c >= ' ' && c < 0x7F:
			b = append(b, '\\', c)
		default:
			b = AppendEscape(b, r)
		}
		i += width
		copied = i
	}
	return append(b, s[copied:]...)
}
