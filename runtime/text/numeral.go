package text

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ASCIINumeral turns the digits and spaces of other scripts into ASCII's.
func ASCIINumeral(s string) string {
	if IsASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch digit := DecimalValue(r); {
		case digit >= 0:
			return '0' + rune(digit)
		case r >= utf8.RuneSelf && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, s)
}

// CutSign removes a leading plus or minus.
func CutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// DigitValue is that of an ASCII digit or letter, and above every base for any other byte.
func DigitValue(c byte) int {
	switch lower := c | 0x20; {
	case c >= '0' && c <= '9':
		return int(c - '0')
	case lower >= 'a' && lower <= 'z':
		return int(lower-'a') + 10
	}
	return math.MaxInt
}

// CutDigits splits s after its leading digits.
func CutDigits(s string, base int) (digits, rest string) {
	n := 0
	for n < len(s) && DigitValue(s[n]) < base {
		n++
	}
	return s[:n], s[n:]
}
