package decimals

import "math/big"

// roundCorrectly fits an irrational number. It asks for more and more digits of it, each time
// at most one unit off, until they are clear of every point where the rounding changes.
func (c *Calculator) roundCorrectly(approximate func(digits int) Number) Number {
	for extra := 5; c.Err == nil; extra *= 2 {
		n := approximate(c.Precision + extra)
		if spare := n.Digits() - c.Precision; spare > 1 {
			const margin = 2
			_, past := c.quotient(c.sum(n.coefficient, natural{low: margin}), c.scaled(natural{low: 5}, spare-1))
			if past.compare(natural{low: 2 * margin}) > 0 {
				return c.fitHalfEven(n)
			}
		}
	}
	return nan
}

// Exp is e ** n.
func (c *Calculator) Exp(n Number) Number {
	switch {
	case n.IsNaN():
		return c.propagate(n)
	case n.Form() == Infinite && n.IsNegative():
		return Number{}
	case n.Form() == Infinite:
		return n
	case n.IsZero():
		return one
	case n.Adjusted() < -c.Precision-1:
		return c.nearlyOne()
	case n.Adjusted() >= wordDigits:
		return c.fitHalfEven(powerOfTen(false, n.sign()*beyondExponents))
	}
	return c.roundCorrectly(func(digits int) Number {
		f := c.fixedPoint(digits + max(n.Adjusted(), 0))
		tens, rest := new(big.Int), f.of(n)
		if n.Adjusted() >= 0 {
			tens, rest = c.bigQuotient(rest, f.ln10())
		}
		return f.number(f.exp(rest), digits).WithExponent(int(tens.Int64()) - digits)
	})
}

// nearlyOne is a 1 that has lost digits.
func (c *Calculator) nearlyOne() Number {
	c.Raised |= Inexact | Rounded
	return c.Rescale(one, 1-c.Precision)
}

// Ln is the natural logarithm.
func (c *Calculator) Ln(n Number) Number { return c.logarithm(n, false) }

// Log10 is the logarithm to base ten.
func (c *Calculator) Log10(n Number) Number { return c.logarithm(n, true) }

func (c *Calculator) logarithm(n Number, toBaseTen bool) Number {
	switch {
	case n.IsNaN():
		return c.propagate(n)
	case n.IsZero():
		return infinity(true)
	case n.IsNegative():
		return c.Invalid(InvalidOperation)
	case n.Form() == Infinite:
		return n
	}
	tens := n.Adjusted()
	if isPowerOfTen := c.Order(n, powerOfTen(false, tens)) == 0; isPowerOfTen && toBaseTen {
		return c.fitHalfEven(FromInt(tens))
	} else if isPowerOfTen && tens == 0 {
		return Number{}
	}
	leadingZeros := 0
	if tens == 0 || tens == -1 {
		tens, leadingZeros = 0, 1-c.distanceFromOne(n).Adjusted()
	}
	n = n.WithExponent(n.Exponent() - tens)
	return c.roundCorrectly(func(digits int) Number {
		f := c.fixedPoint(digits + leadingZeros + FromInt(tens).Digits())
		result := f.ln(f.of(n))
		if toBaseTen {
			result = new(big.Int).Add(f.over(result, f.ln10()), f.integer(tens))
		} else if tens != 0 {
			result = new(big.Int).Add(result, f.times(f.ln10(), f.integer(tens)))
		}
		return f.number(result, digits+leadingZeros)
	})
}

// distanceFromOne is |n| - 1, for an n of about that size.
func (c *Calculator) distanceFromOne(n Number) Number {
	distance, _ := c.within(Unbounded, func() Number { return c.Subtract(n.WithSign(false), one) })
	return distance
}
