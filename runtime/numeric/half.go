package numeric

import "math"

const halfSign, halfInfinity, halfFractionBits, halfBias = 0x8000, 0x7C00, 10, 15

// ToHalf rounds x to a float of 16 bits, and reports whether it is in range.
func ToHalf(x float64) (half uint16, fits bool) {
	if math.Signbit(x) {
		half = halfSign
	}
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return half | halfInfinity | 1<<(halfFractionBits-1), true
	case x == 0:
		return half, true
	case math.IsInf(x, 0):
		return half | halfInfinity, true
	}
	// The leading one, and any carry from rounding, add to the exponent.
	exponent := max(math.Ilogb(x), 1-halfBias)
	stored := (exponent+halfBias-1)<<halfFractionBits + int(math.RoundToEven(math.Ldexp(x, halfFractionBits-exponent)))
	return half | uint16(stored), stored < halfInfinity
}

// FromHalf widens a float of 16 bits.
func FromHalf(half uint16) float64 {
	stored := int(half &^ halfSign)
	exponent := max(stored>>halfFractionBits, 1)
	x := math.Ldexp(float64(stored-(exponent-1)<<halfFractionBits), exponent-halfBias-halfFractionBits)
	if stored == halfInfinity {
		x = math.Inf(1)
	} else if stored > halfInfinity {
		x = float64(math.Float32frombits(0x7FC00000))
	}
	if half&halfSign != 0 {
		return -x
	}
	return x
}
