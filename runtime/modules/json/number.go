package json

import (
	"math"
	"strconv"

	"obtype/runtime/object"
)

// digits returns the end of those from at on, and n with them added at its right, which may overflow.
func digits(s string, at int, n uint64) (int, uint64) {
	for ; at < len(s) && s[at]-'0' < 10; at++ {
		n = n*10 + uint64(s[at]-'0')
	}
	return at, n
}

// exponentEnd returns the end of the exponent at a position, or that position if there is none.
func exponentEnd(s string, at int) int {
	first := at + 1
	if first >= len(s) || s[at]|0x20 != 'e' {
		return at
	} else if s[first] == '+' || s[first] == '-' {
		first++
	}
	if end, _ := digits(s, first, 0); end > first {
		return end
	}
	return at
}

func (d *decoder) number() (value, error) {
	// So many digits are exact as a float, as is ten to that power, so their quotient is rounded correctly.
	const exactInFloat, exactInInt = 15, 18
	t, s, start := d.t, d.s, d.pos
	first, sign := start, 1
	if d.peek() == '-' {
		first, sign = start+1, -1
	}
	whole, n := digits(s, first, 0)
	if whole == first {
		return object.Nil, t.Raise(object.StopIteration, t.Int(d.doc.IndexAt(start)))
	} else if s[first] == '0' {
		whole, n = first+1, 0
	}
	fraction := whole
	if whole+1 < len(s) && s[whole] == '.' && s[whole+1]-'0' < 10 {
		fraction, n = digits(s, whole+1, n)
	}
	d.pos = exponentEnd(s, fraction)
	switch literal := s[start:d.pos]; {
	case d.pos == whole && d.plainInts && whole-first <= exactInInt:
		return t.Int(sign * int(n)), nil
	case d.pos == whole:
		return t.Call(d.parseInt, d.literal(literal))
	case !d.plainFloats:
		return t.Call(d.parseFloat, d.literal(literal))
	case d.pos == fraction && fraction-first-1 <= exactInFloat:
		return t.Float(float64(int(n)) / math.Pow10(fraction-whole-1) * float64(sign)), nil
	default:
		f, _ := strconv.ParseFloat(literal, 64) // out of range is infinity, as in Python
		return t.Float(f), nil
	}
}
