package decimals

import "obtype/runtime/numeric/bigint"

// Plus is +n.
func (c *Calculator) Plus(n Number) Number {
	if n.IsNaN() {
		return c.propagate(n)
	} else if n.IsZero() && c.Rounding != Floor {
		n = n.WithSign(false)
	}
	return c.Fit(n)
}

// Minus is -n.
func (c *Calculator) Minus(n Number) Number { return c.Plus(n.opposite()) }

// opposite leaves a NaN as it is.
func (n Number) opposite() Number { return n.WithSign(n.IsNegative() == n.IsNaN()) }

// Abs is abs(n).
func (c *Calculator) Abs(n Number) Number { return c.Plus(n.WithSign(n.IsNegative() && n.IsNaN())) }

// Subtract is a - b.
func (c *Calculator) Subtract(a, b Number) Number { return c.Add(a, b.opposite()) }

// Add is a + b.
func (c *Calculator) Add(a, b Number) Number {
	switch {
	case bothFinite(a, b):
	case a.IsNaN() || b.IsNaN():
		return c.propagate(a, b)
	case a.Form() == b.Form() && a.IsNegative() != b.IsNegative():
		return c.Invalid(InvalidOperation)
	case a.Form() == Infinite:
		return a
	default:
		return b
	}
	if a.Exponent() < b.Exponent() {
		a, b = b, a
	}
	if a.Exponent() > b.Exponent() && a.Adjusted()-b.Exponent() >= compactDigits && !a.IsZero() {
		b = c.shortened(b, a)
	}
	aligned := c.scaled(a.coefficient, a.Exponent()-b.Exponent())
	if a.IsNegative() == b.IsNegative() {
		return c.Fit(finite(c.sum(aligned, b.coefficient), b.Exponent(), a.IsNegative()))
	}
	difference, below := c.distance(aligned, b.coefficient)
	if difference.isZero() {
		return c.Fit(finite(difference, b.Exponent(), c.Rounding == Floor))
	}
	return c.Fit(finite(difference, b.Exponent(), a.IsNegative() != below))
}

// shortened cuts off the digits of an addend that matter to the rounded sum only by being there.
func (c *Calculator) shortened(addend, larger Number) Number {
	unseen := min(larger.Exponent(), larger.Adjusted()-c.Precision) - 1
	if mayCancel := addend.Adjusted() >= larger.Adjusted()-1; mayCancel || addend.Exponent() >= unseen {
		return addend
	}
	kept, lost := c.split(addend.coefficient, unseen-addend.Exponent())
	if !lost.isZero() {
		kept = c.inexactly(kept)
	}
	return finite(kept, unseen, addend.IsNegative())
}

// Multiply is a * b.
func (c *Calculator) Multiply(a, b Number) Number { return c.Fit(c.MultiplyExactly(a, b)) }

// MultiplyExactly does not fit a finite product to the context.
func (c *Calculator) MultiplyExactly(a, b Number) Number {
	switch negative := a.IsNegative() != b.IsNegative(); {
	case bothFinite(a, b):
		return finite(c.product(a.coefficient, b.coefficient), a.Exponent()+b.Exponent(), negative)
	case a.IsNaN() || b.IsNaN():
		return c.propagate(a, b)
	case a.IsZero() || b.IsZero():
		return c.Invalid(InvalidOperation)
	default:
		return infinity(negative)
	}
}

// MultiplyAdd is a * b + addend, rounded once.
func (c *Calculator) MultiplyAdd(a, b, addend Number) Number {
	product := c.MultiplyExactly(a, b)
	if c.Raised&InvalidOperation != 0 {
		return product
	}
	return c.Add(product, addend)
}

// oddQuotient settles a division that has a special operand, or a divisor of zero.
func (c *Calculator) oddQuotient(a, b Number) (_ Number, isOdd bool) {
	switch negative := a.IsNegative() != b.IsNegative(); {
	case bothFinite(a, b) && !b.IsZero():
		return a, false
	case a.IsNaN() || b.IsNaN():
		return c.propagate(a, b), true
	case a.Form() == Infinite && b.Form() == Infinite:
		return c.Invalid(InvalidOperation), true
	case a.Form() == Infinite:
		return infinity(negative), true
	case b.Form() == Infinite:
		return Zero(0).WithSign(negative), true
	case a.IsZero():
		return c.Invalid(DivisionUndefined), true
	default:
		c.Raised |= DivisionByZero
		return infinity(negative), true
	}
}

// Divide is a / b. An exact quotient has the exponent nearest to the difference of theirs.
func (c *Calculator) Divide(a, b Number) Number {
	if result, isOdd := c.oddQuotient(a, b); isOdd {
		if result.IsZero() {
			result, c.Raised = result.WithExponent(c.Etiny()), c.Raised|Clamped
		}
		return result
	}
	ideal, negative := a.Exponent()-b.Exponent(), a.IsNegative() != b.IsNegative()
	if a.IsZero() {
		return c.Fit(Zero(ideal).WithSign(negative))
	}
	toRound := max(b.Digits()-a.Digits()+c.Precision+1, 0)
	// A quotient that ends at all does so within as many places as the divisor has bits, whatever the precision.
	for places := min(b.coefficient.bitLength(), toRound); ; places = toRound {
		quotient, rest := c.quotient(c.scaled(a.coefficient, places), b.coefficient)
		if rest.isZero() {
			return c.Fit(c.trimmed(finite(quotient, ideal-places, negative), places))
		} else if places == toRound {
			return c.Fit(finite(c.inexactly(quotient), ideal-places, negative))
		}
	}
}

// divideWhole divides finite numbers, and rounds the quotient towards zero or else to the nearest. Neither result is fitted.
func (c *Calculator) divideWhole(a, b Number, toNearest bool) (quotient, rest Number) {
	gap, exponent := a.Adjusted()-b.Adjusted(), min(a.Exponent(), b.Exponent())
	if !a.IsZero() && gap > c.Precision {
		return c.Invalid(DivisionImpossible), nan
	}
	quotient, rest = Zero(0).WithSign(a.IsNegative() != b.IsNegative()), c.Rescale(a, exponent)
	if a.IsZero() || gap < -1 {
		return quotient, rest
	}
	divisor := c.Rescale(b, exponent).coefficient
	quotient.coefficient, rest.coefficient = c.quotient(rest.coefficient, divisor)
	if toNearest && HalfEven.goesAway(quotient.coefficient, false, c.sum(rest.coefficient, rest.coefficient).compare(divisor)) {
		quotient.coefficient, rest = c.sum(quotient.coefficient, natural{low: 1}), rest.WithSign(!rest.IsNegative())
		rest.coefficient, _ = c.distance(divisor, rest.coefficient)
	}
	if quotient.Digits() > c.Precision {
		return c.Invalid(DivisionImpossible), nan
	}
	return quotient, rest
}

// DivideInteger is a // b.
func (c *Calculator) DivideInteger(a, b Number) Number {
	quotient, isOdd := c.oddQuotient(a, b)
	if isOdd {
		return quotient
	}
	quotient, _ = c.divideWhole(a, b, false)
	return c.Fit(quotient)
}

// DivMod is divmod(a, b).
func (c *Calculator) DivMod(a, b Number) (quotient, rest Number) {
	switch quotient, isOdd := c.oddQuotient(a, b); {
	case !isOdd:
		quotient, rest = c.divideWhole(a, b, false)
		return c.Fit(quotient), c.Fit(rest)
	case quotient.IsNaN():
		return quotient, quotient
	case b.Form() == Infinite:
		return quotient, c.Fit(a)
	default:
		return quotient, c.Invalid(InvalidOperation)
	}
}

// Remainder is a % b.
func (c *Calculator) Remainder(a, b Number) Number { return c.remainder(a, b, false) }

// RemainderNear is what is left of a after the nearest multiple of b.
func (c *Calculator) RemainderNear(a, b Number) Number { return c.remainder(a, b, true) }

func (c *Calculator) remainder(a, b Number, toNearest bool) Number {
	switch {
	case a.IsNaN() || b.IsNaN():
		return c.propagate(a, b)
	case a.IsZero() && b.IsZero():
		return c.Invalid(DivisionUndefined)
	case a.Form() == Infinite || b.IsZero():
		return c.Invalid(InvalidOperation)
	case b.IsFinite():
		_, a = c.divideWhole(a, b, toNearest)
	}
	return c.Fit(a)
}

// Sqrt is the square root.
func (c *Calculator) Sqrt(n Number) Number {
	switch {
	case n.IsNaN():
		return c.propagate(n)
	case n.sign() < 0:
		return c.Invalid(InvalidOperation)
	case n.Form() == Infinite:
		return n
	}
	n = c.Rescale(n, n.Exponent()&^1)
	root, places := c.floorRoot(n.coefficient), 0
	if c.product(root, root).compare(n.coefficient) != 0 {
		places = max(c.Precision+1-root.digits(), 0)
		root = c.inexactly(c.floorRoot(c.scaled(n.coefficient, 2*places)))
	}
	return c.fitHalfEven(finite(root, n.Exponent()/2-places, n.IsNegative()))
}

func (c *Calculator) floorRoot(n natural) natural {
	if n.bitLength() < 64 {
		return natural{low: uint64(bigint.WordSqrt(int64(n.low)))}
	}
	return c.naturalOf(c.checked(bigint.Sqrt(c.Host, n.view(&c.rooms[0]))))
}
