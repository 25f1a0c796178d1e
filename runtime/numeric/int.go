// Package numeric is Python's arithmetic on Go's numbers, shared by the
// constant folder and the number types. Callers rule out division by zero
// unless a function returns an error.
package numeric

import (
	"math"
	"math/big"
	"math/bits"
)

// BoolInversionWarning is the DeprecationWarning for ~True and ~False.
const BoolInversionWarning = "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. " +
	"This returns the bitwise inversion of the underlying int object and is usually not what you expect from negating " +
	"a bool. Use the 'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion of the underlying int."

// Add returns a + b, and whether that fits.
func Add(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0
}

// Sub returns a - b, and whether that fits.
func Sub(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

// Mul returns a * b, and whether that fits.
func Mul(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	signedHi := int64(hi) - a>>63&b - b>>63&a
	return int64(lo), signedHi == int64(lo)>>63
}

// IntPow returns base ** exponent for exponent >= 0, and whether that fits.
func IntPow(base, exponent int64) (int64, bool) {
	result := int64(1)
	var ok bool
	for {
		if exponent&1 != 0 {
			if result, ok = Mul(result, base); !ok {
				return 0, false
			}
		}
		if exponent >>= 1; exponent == 0 {
			return result, true
		}
		if base, ok = Mul(base, base); !ok {
			return 0, false
		}
	}
}

// DivMod returns a // b and a % b. The quotient of math.MinInt64 and -1 wraps.
func DivMod(a, b int64) (quotient, remainder int64) {
	quotient, remainder = a/b, a%b
	if remainder != 0 && remainder^b < 0 {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

// FloorDiv returns a // b. The quotient of math.MinInt64 and -1 wraps.
func FloorDiv(a, b int64) int64 {
	quotient, _ := DivMod(a, b)
	return quotient
}

// Mod returns a % b, which has the sign of b.
func Mod(a, b int64) int64 {
	_, remainder := DivMod(a, b)
	return remainder
}

// BigDivMod returns a // b and a % b.
func BigDivMod(a, b *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(a, b, new(big.Int))
	RoundDown(quotient, remainder, b)
	return quotient, remainder
}

var one = big.NewInt(1)

// RoundDown turns the results of a division that truncates into Python's.
func RoundDown(quotient, remainder, divisor *big.Int) {
	if remainder.Sign() != 0 && remainder.Sign() != divisor.Sign() {
		quotient.Sub(quotient, one)
		remainder.Add(remainder, divisor)
	}
}

// BigToFloat rounds x to the nearest float, and reports whether that is finite.
func BigToFloat(x *big.Int) (float64, bool) {
	words, dropped := x.Bits(), max(x.BitLen()-64, 0)
	if len(words) == 0 {
		return 0, true
	}
	// The top 64 bits round as the whole does, if the last stands for all that follow too.
	top := uint64(words[dropped/64]) >> (dropped % 64)
	if dropped%64 != 0 {
		top |= uint64(words[dropped/64+1]) << (64 - dropped%64)
	}
	if x.TrailingZeroBits() < uint(dropped) {
		top |= 1
	}
	f := float64(x.Sign()) * float64(top) * powerOfTwo(min(dropped, 1023))
	return f, !math.IsInf(f, 0)
}

// powerOfTwo takes the exponent of a normal float.
func powerOfTwo(exponent int) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }

// TrueDiv returns a / b, correctly rounded.
func TrueDiv(a, b int64) float64 {
	const exact = 1 << 53
	if -exact <= a && a <= exact && -exact <= b && b <= exact {
		return float64(a) / float64(b)
	}
	f, _ := BigTrueDiv(big.NewInt(a), big.NewInt(b))
	return f
}

// BigTrueDiv returns a / b, correctly rounded, and whether that is finite.
func BigTrueDiv(a, b *big.Int) (float64, bool) {
	const normal = 900 // bits, by which scaling a float loses nothing
	if size := b.BitLen(); max(size, a.BitLen()) < normal && b.TrailingZeroBits() == uint(size-1) {
		f, _ := BigToFloat(a)
		return f * float64(b.Sign()) * powerOfTwo(1-size), true
	}
	x, y := new(big.Int).Abs(a), new(big.Int).Abs(b)
	// Take some 64 bits of quotient; a last bit stands for whatever remains.
	shift := 64 - x.BitLen() + y.BitLen()
	if shift > 0 {
		x.Lsh(x, uint(shift))
	} else {
		y.Lsh(y, uint(-shift))
	}
	quotient, remainder := x.QuoRem(x, y, new(big.Int))
	if remainder.Sign() != 0 {
		quotient.SetBit(quotient, 0, 1)
	}
	f, _ := BigToFloat(quotient)
	if max(shift, -shift) < normal {
		f *= powerOfTwo(-shift)
	} else {
		scaled := new(big.Float).SetInt(quotient)
		f, _ = scaled.SetMantExp(scaled, -shift).Float64()
	}
	if (a.Sign() < 0) != (b.Sign() < 0) {
		f = -f
	}
	return f, !math.IsInf(f, 0)
}
