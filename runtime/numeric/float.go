package numeric

import (
	"errors"
	"math"
	"strconv"
)

// NaN has the bits of float("nan"), which math.NaN does not.
func NaN() float64 { return math.Float64frombits(0x7FF8 << 48) }

// The ways in which a power can fail.
var (
	ErrZeroDivision = errors.New("zero to a negative or complex power")
	ErrOverflow     = errors.New("result out of range")
	ErrComplex      = errors.New("the result is complex")
)

// Fmod is C's fmod: the exact remainder with the sign of a.
func Fmod(a, b float64) float64 {
	x, y := math.Abs(a), math.Abs(b)
	// math.Mod takes a step for every bit of the quotient.
	if quotient := math.Trunc(x / y); quotient < 1<<52 && y <= math.MaxFloat64 {
		remainder := math.FMA(-quotient, y, x)
		if remainder < 0 {
			remainder += y
		}
		return math.Copysign(remainder, a)
	}
	return math.Mod(a, b)
}

// FloatMod returns a % b, which has the sign of b.
func FloatMod(a, b float64) float64 {
	remainder := Fmod(a, b)
	if remainder == 0 {
		return math.Copysign(0, b)
	}
	if (remainder < 0) != (b < 0) {
		remainder += b
	}
	return remainder
}

// FloatFloorDiv returns a // b.
func FloatFloorDiv(a, b float64) float64 {
	remainder := Fmod(a, b)
	nearInteger := (a - remainder) / b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		nearInteger--
	}
	if nearInteger == 0 {
		return math.Copysign(0, a/b)
	}
	quotient := math.Floor(nearInteger)
	if nearInteger-quotient > 0.5 {
		quotient++
	}
	return quotient
}

// FloatPow returns a ** b. After ErrComplex, ComplexPow has the answer.
func FloatPow(a, b float64) (float64, error) {
	result := Pow(a, b)
	switch {
	case isFinite(result) || !isFinite(a) || !isFinite(b):
		return result, nil
	case a == 0:
		return 0, ErrZeroDivision
	case math.IsNaN(result):
		return 0, ErrComplex
	}
	return 0, ErrOverflow
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// FloatRepr returns repr(x).
func FloatRepr(x float64) string {
	var buffer [32]byte
	b := appendShortest(buffer[:0], x)
	if x == math.Trunc(x) && math.Abs(x) < 1e16 {
		b = append(b, ".0"...)
	}
	return string(b)
}

// appendShortest appends the fewest digits that identify x, with no ".0".
func appendShortest(b []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(b, "nan"...)
	case math.IsInf(x, 1):
		return append(b, "inf"...)
	case math.IsInf(x, -1):
		return append(b, "-inf"...)
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.AppendFloat(b, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(b, x, 'f', -1, 64)
}
