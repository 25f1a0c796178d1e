package text

import "obtype/runtime/text/ucd"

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
