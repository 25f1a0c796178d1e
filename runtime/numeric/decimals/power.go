package decimals

import (
	"math/big"

	"obtype/runtime/numeric/bigint"
)

// Power is base ** exponent. It is not always rounded correctly, so the digits that it works with are as many as CPython's.
func (c *Calculator) Power(base, exponent Number) Number {
	if base.IsNaN() || exponent.IsNaN() {
		return c.propagate(base, exponent)
	}
	whole, isWhole := c.integer(exponent)
	negative := base.IsNegative() && isWhole && whole.Exponent() == 0 && whole.coefficient.isOdd()
	toOne := c.Order(base.WithSign(false), one)
	grows := toOne*exponent.sign() > 0
	switch {
	case base.IsZero() && exponent.IsZero(), base.sign() < 0 && !isWhole:
		return c.Invalid(InvalidOperation)
	case exponent.IsZero():
		return one
	case toOne == 0 && isWhole:
		return c.powerOfOne(base, whole).WithSign(negative)
	case toOne == 0:
		return c.nearlyOne()
	case base.IsZero() || !bothFinite(base, exponent):
		if grows {
			return infinity(negative)
		}
		return Zero(0).WithSign(negative)
	case grows && c.leastScale(base, exponent) > FromInt(c.Emax).Digits():
		return c.overflow(negative)
	case !grows && c.leastScale(base, exponent) > FromInt(c.Etiny()).Digits():
		return c.Fit(powerOfTen(negative, c.Etiny()-1))
	case isWhole:
		return c.wholePower(base, c.Rescale(whole, 0), negative)
	}
	return c.fractionalPower(base, exponent)
}

// leastScale is a lower bound for the digits, less one, in the exponent of base ** exponent.
func (c *Calculator) leastScale(base, exponent Number) int {
	switch tens := base.Adjusted(); tens {
	case 0:
		return exponent.Adjusted() + c.distanceFromOne(base).Adjusted() - 2
	case -1:
		return exponent.Adjusted() + c.distanceFromOne(base).Adjusted() - 1
	default:
		return exponent.Adjusted() + FromInt(max(tens, -tens-1)).Adjusted()
	}
}

// powerOfOne has as many zeros as multiplying would give.
func (c *Calculator) powerOfOne(base, count Number) Number {
	zeros, raised := c.within(c.Context, func() Number { return c.Multiply(FromInt(-base.Exponent()), count) })
	if zeros.sign() <= 0 {
		return one
	} else if raised&Overflow != 0 || c.Order(zeros, FromInt(c.Precision)) >= 0 {
		zeros, c.Raised = FromInt(c.Precision-1), c.Raised|Rounded
	}
	places, _ := c.Rescale(zeros, 0).SmallInt()
	return c.Rescale(one, -places)
}

func (c *Calculator) wholePower(base, count Number, negative bool) Number {
	finer := Context{c.Precision + count.Digits() + 2, c.Emin, c.Emax, HalfEven, false}
	if count.IsNegative() {
		finer.Precision++
	}
	result, raised := c.within(finer, func() Number {
		if count.IsNegative() {
			base = c.Divide(one, base)
		}
		result, bits := base, count.Coefficient()
		for i := bits.BitLen() - 2; i >= 0 && !result.coefficient.isZero() && c.Err == nil; i-- {
			if result = c.Multiply(result, result); bits.Bit(i) != 0 {
				result = c.Multiply(result, base)
			}
		}
		return result
	})
	if c.Raised |= raised; result.Form() == Infinite {
		return c.overflow(negative)
	}
	return c.Fit(result.WithSign(negative))
}

func (c *Calculator) fractionalPower(base, exponent Number) Number {
	const extraDigits = 23
	finer := Unbounded
	finer.Precision = max(base.Digits(), c.Precision) + extraDigits
	result, raised := c.within(finer, func() Number { return c.Exp(c.Multiply(c.Ln(base), exponent)) })
	if result.Form() == Infinite {
		return c.overflow(false)
	} else if result.IsFinite() && c.Order(result, one) == 0 {
		return c.nearlyOne()
	}
	c.Raised |= raised | Inexact | Rounded
	return c.Fit(result)
}

// PowerModulo is pow(base, exponent, modulus), of three whole numbers.
func (c *Calculator) PowerModulo(base, exponent, modulus Number) Number {
	if base.IsNaN() || exponent.IsNaN() || modulus.IsNaN() {
		return c.propagate(base, exponent, modulus)
	}
	for _, n := range [...]*Number{&base, &exponent, &modulus} {
		var isWhole bool
		if *n, isWhole = c.integer(*n); !isWhole {
			return c.Invalid(InvalidOperation)
		}
	}
	if modulus.IsZero() || modulus.Adjusted() >= c.Precision || exponent.sign() < 0 || base.IsZero() && exponent.IsZero() {
		return c.Invalid(InvalidOperation)
	}
	divisor := c.Rescale(modulus, 0).Coefficient()
	raise := func(x, n *big.Int) *big.Int { return c.checked(bigint.PowMod(c.Host, x, n, divisor)) }
	reduced := c.bigProduct(base.Coefficient(), raise(big.NewInt(10), big.NewInt(int64(base.Exponent()))))
	count := c.Rescale(exponent, 0)
	return c.FromBig(raise(reduced, count.Coefficient())).WithSign(base.IsNegative() && count.coefficient.isOdd())
}
