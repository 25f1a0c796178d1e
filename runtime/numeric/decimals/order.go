package decimals

import "cmp"

// Order compares two numbers that are not NaNs.
func (c *Calculator) Order(a, b Number) int {
	if sign := a.sign(); sign != b.sign() || sign == 0 {
		return cmp.Compare(sign, b.sign())
	} else if sign < 0 {
		return c.orderMagnitudes(b, a)
	}
	return c.orderMagnitudes(a, b)
}

// orderMagnitudes takes no zeros.
func (c *Calculator) orderMagnitudes(a, b Number) int {
	if !bothFinite(a, b) {
		return cmp.Compare(a.Form(), b.Form())
	} else if a.Exponent() == b.Exponent() {
		return a.coefficient.compare(b.coefficient)
	} else if order := cmp.Compare(a.Adjusted(), b.Adjusted()); order != 0 {
		return order
	}
	exponent := min(a.Exponent(), b.Exponent())
	return c.scaled(a.coefficient, a.Exponent()-exponent).compare(c.scaled(b.coefficient, b.Exponent()-exponent))
}

// Compare is Order as a number, or a NaN.
func (c *Calculator) Compare(a, b Number) Number {
	if a.IsNaN() || b.IsNaN() {
		return c.propagate(a, b)
	}
	return FromInt(c.Order(a, b))
}

// CompareSignal is Compare, for which a quiet NaN is invalid too.
func (c *Calculator) CompareSignal(a, b Number) Number {
	if a.IsNaN() || b.IsNaN() {
		c.Raised |= InvalidOperation
	}
	return c.Compare(a, b)
}

// CompareTotal orders every representation, NaNs and equal numbers too.
func (c *Calculator) CompareTotal(a, b Number) Number { return FromInt(c.orderTotally(a, b)) }

// CompareTotalMagnitude is CompareTotal without the signs.
func (c *Calculator) CompareTotalMagnitude(a, b Number) Number {
	return c.CompareTotal(a.WithSign(false), b.WithSign(false))
}

func (c *Calculator) orderTotally(a, b Number) int {
	switch {
	case a.IsNegative() && b.IsNegative():
		return c.orderTotally(b.WithSign(false), a.WithSign(false))
	case a.IsNegative():
		return -1
	case b.IsNegative():
		return 1
	case !bothFinite(a, b):
		return cmp.Or(cmp.Compare(a.Form(), b.Form()), a.coefficient.compare(b.coefficient))
	}
	return cmp.Or(c.Order(a, b), cmp.Compare(a.Exponent(), b.Exponent()))
}

// Max is the greater of two. A quiet NaN loses to a number, here and in the three below.
func (c *Calculator) Max(a, b Number) Number { return c.choose(a, b, 1, false) }

// Min is the lesser.
func (c *Calculator) Min(a, b Number) Number { return c.choose(a, b, -1, false) }

// MaxMagnitude is the one further from zero.
func (c *Calculator) MaxMagnitude(a, b Number) Number { return c.choose(a, b, 1, true) }

// MinMagnitude is the one nearer to zero.
func (c *Calculator) MinMagnitude(a, b Number) Number { return c.choose(a, b, -1, true) }

func (c *Calculator) choose(a, b Number, wanted int, byMagnitude bool) Number {
	order := 0
	switch {
	case a.Form() == QuietNaN && !b.IsNaN():
		order = -wanted
	case b.Form() == QuietNaN && !a.IsNaN():
		order = wanted
	case a.IsNaN() || b.IsNaN():
		return c.propagate(a, b)
	case byMagnitude:
		order = c.Order(a.WithSign(false), b.WithSign(false))
	}
	if cmp.Or(order, c.orderTotally(a, b)) == wanted {
		return c.Fit(a)
	}
	return c.Fit(b)
}

// NextPlus is the least number in the context that is above n.
func (c *Calculator) NextPlus(n Number) Number { return c.neighbour(n, false) }

// NextMinus is the greatest that is below it.
func (c *Calculator) NextMinus(n Number) Number { return c.neighbour(n, true) }

func (c *Calculator) neighbour(n Number, below bool) Number {
	switch {
	case n.IsNaN():
		return c.propagate(n)
	case n.Form() == Infinite && n.IsNegative() == below:
		return n
	case n.Form() == Infinite:
		return c.largest(n.IsNegative())
	}
	directed := c.Context
	if directed.Rounding = Ceiling; below {
		directed.Rounding = Floor
	}
	n, _ = c.within(directed, func() Number {
		if n = c.Fit(n); c.Raised&Inexact != 0 {
			return n
		}
		return c.Add(n, powerOfTen(below, c.Etiny()-1))
	})
	return n
}

// NextToward is the neighbour of n on the side of a goal.
func (c *Calculator) NextToward(n, goal Number) Number {
	if n.IsNaN() || goal.IsNaN() {
		return c.propagate(n, goal)
	}
	order := c.Order(n, goal)
	if order == 0 {
		return n.WithSign(goal.IsNegative())
	}
	switch n = c.neighbour(n, order > 0); {
	case n.Form() == Infinite:
		c.Raised |= Overflow | Inexact | Rounded
	case n.Adjusted() >= c.Emin:
	case n.IsZero():
		c.Raised |= Underflow | Subnormal | Inexact | Rounded | Clamped
	default:
		c.Raised |= Underflow | Subnormal | Inexact | Rounded
	}
	return n
}
