package text

import (
	"unicode"

	"obtype/runtime/text/ucd"
)

// DecimalValue returns the value of a decimal digit of any script, or -1.
func DecimalValue(r rune) int {
	if r >= '0' && r <= '9' {
		return int(r - '0')
	}
	if !ucd.Is(r, ucd.DecimalDigit) {
		return -1
	}
	return ucd.Decimal(r)
}

// HexValue returns the value of an ASCII hexadecimal digit, or -1.
func HexValue(c byte) int { return int(hexValues[c]) }

var hexValues = func() (values [256]int8) {
	for c := range values {
		values[c] = -1
	}
	for value, c := range []byte(hexDigits) {
		values[c], values[unicode.ToUpper(rune(c))] = int8(value), int8(value)
	}
	return values
}()
