package decimal

import (
	"bytes"

	"obtype/runtime/format"
	"obtype/runtime/numeric"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/numbers"
)

// mostDigits bounds the coefficients that are taken, and so keeps every int here far from any limit.
const mostDigits = 64

// perWord digits always fit an inline int.
const perWord = 18

const zeros = "0000000000000000000000000000000000000000000000000000000000000000"

// number is coefficient * 10**exponent. Its sign is kept apart, since a zero has one too.
type number struct {
	negative    bool
	coefficient object.Value
	exponent    int
}

// compute is arithmetic on ints that are too small for it to fail.
func compute(t *object.Thread, op object.BinaryOp, a, b object.Value) object.Value {
	result, _ := numbers.Arithmetic(t, op, a, b)
	return result
}

func shifted(t *object.Thread, n object.Value, places int) object.Value {
	for ; places > 0; places -= perWord {
		power, _ := numeric.IntPow(10, int64(min(places, perWord)))
		n = compute(t, object.Mul, n, t.Int64(power))
	}
	return n
}

func isZero(n object.Value) bool { return n.IsInt() && n.Int() == 0 }

func parseCoefficient(t *object.Thread, digits string) object.Value {
	split, low := max(len(digits)-perWord, 0), 0
	for _, c := range []byte(digits[split:]) {
		low = 10*low + int(c-'0')
	}
	if split == 0 {
		return t.Int(low)
	}
	return compute(t, object.Add, shifted(t, parseCoefficient(t, digits[:split]), perWord), t.Int(low))
}

func (n number) appendDigits(t *object.Thread, b []byte) []byte {
	b, _ = format.AppendDigits(t, b, n.coefficient, 10)
	return b
}

// signedAt returns n as a multiple of a power of ten that is no higher than its own.
func (n number) signedAt(t *object.Thread, exponent int) object.Value {
	multiple := shifted(t, n.coefficient, n.exponent-exponent)
	if n.negative {
		return compute(t, object.Sub, t.Int(0), multiple)
	}
	return multiple
}

func add(t *object.Thread, a, b number, c context) (number, bool) {
	exponent := min(a.exponent, b.exponent)
	sum := compute(t, object.Add, a.signedAt(t, exponent), b.signedAt(t, exponent))
	switch sign, _ := sum.Small(); {
	case sign < 0:
		return number{true, compute(t, object.Sub, t.Int(0), sum), exponent}, true
	case sign == 0 && a.negative != b.negative:
		return number{c.rounding == floor, sum, exponent}, true
	default:
		return number{sign == 0 && a.negative, sum, exponent}, true
	}
}

func subtract(t *object.Thread, a, b number, c context) (number, bool) {
	b.negative = !b.negative
	return add(t, a, b, c)
}

func multiply(t *object.Thread, a, b number, _ context) (number, bool) {
	return number{a.negative != b.negative, compute(t, object.Mul, a.coefficient, b.coefficient), a.exponent + b.exponent}, true
}

// divide gives an exact quotient with the exponent nearest to the operands' difference.
// Of any other it gives enough digits to round by.
func divide(t *object.Thread, a, b number, c context) (number, bool) {
	if isZero(b.coefficient) || c.precision > mostDigits {
		return a, false
	}
	room := make([]byte, 0, 2*mostDigits)
	places := max(c.precision+1+len(b.appendDigits(t, room))-len(a.appendDigits(t, room)), 0)
	scaled := shifted(t, a.coefficient, places)
	quotient := number{a.negative != b.negative, compute(t, object.FloorDiv, scaled, b.coefficient), a.exponent - b.exponent - places}
	if !isZero(compute(t, object.Mod, scaled, b.coefficient)) {
		quotient.coefficient = compute(t, object.Add, shifted(t, quotient.coefficient, 1), t.Int(1))
		quotient.exponent--
		return quotient, true
	}
	if !isZero(quotient.coefficient) {
		digits := quotient.appendDigits(t, room)
		places = min(places, len(digits)-len(bytes.TrimRight(digits, "0")))
		quotient.coefficient = parseCoefficient(t, text.View(digits[:len(digits)-places]))
	}
	quotient.exponent += places
	return quotient, true
}
