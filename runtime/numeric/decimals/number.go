// Package decimals is the General Decimal Arithmetic that Python's decimal module offers. It knows no Python.
// Where the specification leaves a choice, the results and conditions are those of CPython.
package decimals

import "math/big"

// Form tells a finite number from the special ones, in the order of CompareTotal.
type Form uint8

// The forms.
const (
	Finite Form = iota
	Infinite
	SignallingNaN
	QuietNaN
)

// Number is coefficient * 10**exponent. The coefficient of a NaN is its payload.
// It has four words, the most that Go keeps in registers; with five, arithmetic takes twice as long.
type Number struct {
	coefficient natural
	// packed has the exponent above two flags. A special number has its form there instead.
	packed int
}

const (
	negativeFlag = 1 << iota
	specialFlag
	flagBits = iota

	// beyondExponents is more than any context's, by more than any number's digits.
	beyondExponents = 1<<61 - 1
)

// finite takes an exponent that is further out for beyondExponents.
func finite(coefficient natural, exponent int, negative bool) Number {
	return Number{coefficient, min(max(exponent, -beyondExponents), beyondExponents) << flagBits}.WithSign(negative)
}

func special(form Form, payload natural, negative bool) Number {
	return Number{payload, int(form)<<flagBits | specialFlag}.WithSign(negative)
}

// Zero returns a zero with an exponent.
func Zero(exponent int) Number { return finite(natural{}, exponent, false) }

// IsFinite reports whether n is neither infinite nor a NaN.
func (n Number) IsFinite() bool { return n.packed&specialFlag == 0 }

func bothFinite(a, b Number) bool { return (a.packed|b.packed)&specialFlag == 0 }

// Form is Finite, or which special number n is.
func (n Number) Form() Form {
	if n.IsFinite() {
		return Finite
	}
	return Form(n.packed >> flagBits)
}

// Exponent is that of the last digit, and zero for a special number.
func (n Number) Exponent() int {
	if n.IsFinite() {
		return n.packed >> flagBits
	}
	return 0
}

// IsNegative reports whether n has a minus sign, as a zero or a NaN may.
func (n Number) IsNegative() bool { return n.packed&negativeFlag != 0 }

// WithExponent moves the point of a finite number.
func (n Number) WithExponent(exponent int) Number {
	if n.IsFinite() {
		return finite(n.coefficient, exponent, n.IsNegative())
	}
	return n
}

var (
	one = FromInt(1)
	nan = special(QuietNaN, natural{}, false)
)

// FromInt returns n with an exponent of zero.
func FromInt(n int) Number {
	return finite(natural{low: uint64(max(n, -n))}, 0, n < 0)
}

func infinity(negative bool) Number { return special(Infinite, natural{}, negative) }

// powerOfTen is 1E+exponent.
func powerOfTen(negative bool, exponent int) Number {
	return finite(natural{low: 1}, exponent, negative)
}

// IsNaN reports whether n is a NaN of either kind.
func (n Number) IsNaN() bool { return n.Form() >= SignallingNaN }

// IsZero reports whether n is a zero, of any sign and exponent.
func (n Number) IsZero() bool { return n.IsFinite() && n.coefficient.isZero() }

// IsCompact reports whether n holds no pointer.
func (n Number) IsCompact() bool { return n.coefficient.big == nil }

// Digits counts those of the coefficient; a zero has one.
func (n Number) Digits() int { return n.coefficient.digits() }

// Adjusted is the exponent of the first digit.
func (n Number) Adjusted() int { return n.Exponent() + n.Digits() - 1 }

// WithSign returns n with another sign.
func (n Number) WithSign(negative bool) Number {
	if n.packed &^= negativeFlag; negative {
		n.packed |= negativeFlag
	}
	return n
}

// Coefficient returns a number that must not be changed.
func (n Number) Coefficient() *big.Int { return n.coefficient.view(new(bigRoom)) }

// SmallInt returns the coefficient with its sign, if that fits.
func (n Number) SmallInt() (value int, fits bool) {
	if value = int(n.coefficient.low); value < 0 || !n.coefficient.isWord() {
		return 0, false
	} else if n.IsNegative() {
		return -value, true
	}
	return value, true
}

// sign is -1, 0 or 1.
func (n Number) sign() int {
	switch {
	case n.IsZero():
		return 0
	case n.IsNegative():
		return -1
	}
	return 1
}

// Residue is the magnitude of a finite number modulo a prime other than 2 and 5.
func (n Number) Residue(prime uint64) uint64 {
	residue, factor, exponent := n.coefficient.modulo(prime), uint64(10), n.Exponent()
	if exponent < 0 {
		multiple := natural{low: 1}
		for multiple.modulo(10) != 0 {
			multiple, _ = multiple.plus(natural{low: prime})
		}
		inverse, _ := multiple.dividedByWord(10)
		factor, exponent = inverse.low, -exponent
	}
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 != 0 {
			residue = product(residue, factor).modulo(prime)
		}
		factor = product(factor, factor).modulo(prime)
	}
	return residue
}
