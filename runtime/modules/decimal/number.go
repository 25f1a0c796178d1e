package decimal

import (
	"bytes"
	"math/bits"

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

// An arithmetic gives its result before the context rounds it.
type arithmetic func(t *object.Thread, a, b number, c context) (number, outcome)

type outcome uint8

const (
	declined outcome = iota // it is left to the library
	computed
	approximated // digits were lost on the way
)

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

func (n number) length(t *object.Thread) int {
	return len(n.appendDigits(t, make([]byte, 0, 2*mostDigits)))
}

// signedAt returns n as a multiple of a power of ten that is no higher than its own.
func (n number) signedAt(t *object.Thread, exponent int) object.Value {
	multiple := shifted(t, n.coefficient, n.exponent-exponent)
	if n.negative {
		return compute(t, object.Sub, t.Int(0), multiple)
	}
	return multiple
}

func add(t *object.Thread, a, b number, c context) (number, outcome) {
	exponent := min(a.exponent, b.exponent)
	sum := compute(t, object.Add, a.signedAt(t, exponent), b.signedAt(t, exponent))
	switch sign, _ := sum.Small(); {
	case sign < 0:
		return number{true, compute(t, object.Sub, t.Int(0), sum), exponent}, computed
	case sign == 0 && a.negative != b.negative:
		return number{c.rounding == floor, sum, exponent}, computed
	default:
		return number{sign == 0 && a.negative, sum, exponent}, computed
	}
}

func subtract(t *object.Thread, a, b number, c context) (number, outcome) {
	b.negative = !b.negative
	return add(t, a, b, c)
}

func multiply(t *object.Thread, a, b number, _ context) (number, outcome) {
	return number{a.negative != b.negative, compute(t, object.Mul, a.coefficient, b.coefficient), a.exponent + b.exponent}, computed
}

// divide gives an exact quotient with the exponent nearest to the operands' difference.
// Of any other it gives enough digits to round by.
func divide(t *object.Thread, a, b number, c context) (number, outcome) {
	if isZero(b.coefficient) || c.precision > mostDigits {
		return a, declined
	}
	places := max(c.precision+1+b.length(t)-a.length(t), 0)
	scaled := shifted(t, a.coefficient, places)
	quotient := number{a.negative != b.negative, compute(t, object.FloorDiv, scaled, b.coefficient), a.exponent - b.exponent - places}
	if !isZero(compute(t, object.Mod, scaled, b.coefficient)) {
		quotient.coefficient = compute(t, object.Add, shifted(t, quotient.coefficient, 1), t.Int(1))
		quotient.exponent--
		return quotient, computed
	}
	if !isZero(quotient.coefficient) {
		digits := quotient.appendDigits(t, make([]byte, 0, 2*mostDigits))
		places = min(places, len(digits)-len(bytes.TrimRight(digits, "0")))
		quotient.coefficient = parseCoefficient(t, text.View(digits[:len(digits)-places]))
	}
	quotient.exponent += places
	return quotient, computed
}

func magnitude(t *object.Thread, zero, n number, c context) (number, outcome) {
	n.negative = false
	return add(t, zero, n, c)
}

// divideWithRest rounds the quotient towards zero, and gives up if that has too many digits.
func divideWithRest(t *object.Thread, a, b number, c context) (quotient, rest number, _ outcome) {
	if isZero(b.coefficient) {
		return a, a, declined
	}
	exponent := min(a.exponent, b.exponent)
	x, y := shifted(t, a.coefficient, a.exponent-exponent), shifted(t, b.coefficient, b.exponent-exponent)
	quotient = number{a.negative != b.negative, compute(t, object.FloorDiv, x, y), 0}
	if quotient.length(t) > c.precision {
		return a, a, declined
	}
	return quotient, number{a.negative, compute(t, object.Mod, x, y), exponent}, computed
}

func divideWhole(t *object.Thread, a, b number, c context) (number, outcome) {
	quotient, _, how := divideWithRest(t, a, b, c)
	return quotient, how
}

func remainder(t *object.Thread, a, b number, c context) (number, outcome) {
	_, rest, how := divideWithRest(t, a, b, c)
	return rest, how
}

// power takes a whole exponent. CPython rounds each product to a few more digits than are wanted, which can show in the last.
func power(t *object.Thread, a, b number, c context) (number, outcome) {
	const highest = 1 << 20
	n := b.coefficient.Int()
	if isZero(a.coefficient) || b.exponent != 0 || !b.coefficient.IsInt() || n == 0 || n > highest || c.precision > mostDigits/2 {
		return a, declined
	}
	c.precision, c.rounding = c.precision+b.length(t)+2, halfEven
	how := computed
	rounded := func(exact number, _ outcome) number {
		digits, exponent, lost := c.round(t, exact, make([]byte, 0, 2*mostDigits))
		if lost {
			how = approximated
		}
		return number{exact.negative, parseCoefficient(t, text.View(digits)), exponent}
	}
	if b.negative {
		c.precision++
		a = rounded(divide(t, number{coefficient: t.Int(1)}, a, c))
	}
	result := a
	for bit := bits.Len(uint(n)) - 2; bit >= 0; bit-- {
		if result = rounded(multiply(t, result, result, c)); n>>bit&1 != 0 {
			result = rounded(multiply(t, result, a, c))
		}
	}
	return result, how
}
