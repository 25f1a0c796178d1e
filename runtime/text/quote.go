package text

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote returns repr() of a string.
func Quote(s string) string { return quote("", s, Decode, unicode.IsPrint) }

// QuoteBytes returns repr() of a bytes object.
func QuoteBytes(s string) string {
	return quote("b", s, func(s string) (rune, int) { return rune(s[0]), 1 }, func(rune) bool { return false })
}

func quote(prefix, s string, decode func(string) (rune, int), printable func(rune) bool) string {
	mark := byte('\'')
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	b := append(append(make([]byte, 0, len(s)+3), prefix...), mark)
	for s != "" {
		r, width := rune(s[0]), 1
		if r > unicode.MaxASCII {
			r, width = decode(s)
		}
		switch {
		case r == rune(mark) || r == '\\':
			b = append(b, '\\', byte(r))
		case ' ' <= r && r <= '~':
			b = append(b, byte(r))
		case r == '\t':
			b = append(b, `\t`...)
		case r == '\n':
			b = append(b, `\n`...)
		case r == '\r':
			b = append(b, `\r`...)
		case printable(r):
			b = append(b, s[:width]...)
		case r <= 0xff:
			b = fmt.Appendf(b, `\x%02x`, r)
		case r <= 0xffff:
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = fmt.Appendf(b, `\U%08x`, r)
		}
		s = s[width:]
	}
	return string(append(b, mark))
}
