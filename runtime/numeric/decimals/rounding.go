package decimals

// Rounding says which neighbour stands for a number whose digits do not all fit.
type Rounding uint8

// The roundings.
const (
	Up Rounding = iota
	Down
	Ceiling
	Floor
	HalfUp
	HalfDown
	HalfEven
	ZeroOrFiveUp
)

// goesAway reports whether a coefficient that lost digits goes up by one. What it lost compares with a half as given.
func (r Rounding) goesAway(kept natural, negative bool, toHalf int) bool {
	switch r {
	case HalfUp, HalfDown, HalfEven:
		return toHalf > 0 || toHalf == 0 && (r == HalfUp || r == HalfEven && kept.isOdd())
	case ZeroOrFiveUp:
		return kept.modulo(5) == 0
	}
	return r == Up || r == Ceiling && !negative || r == Floor && negative
}

// rescaled gives a finite number another exponent, whatever the context's bounds.
func (c *Calculator) rescaled(n Number, exponent int, rounding Rounding) (_ Number, raised Conditions) {
	places := exponent - n.Exponent()
	if n = n.WithExponent(exponent); places <= 0 || n.IsZero() {
		n.coefficient = c.scaled(n.coefficient, -places)
		return n, 0
	}
	kept, lost := c.split(n.coefficient, places)
	if n.coefficient = kept; lost.isZero() {
		return n, Rounded
	}
	toHalf := -1
	if lost.digits() == places {
		toHalf = c.sum(lost, lost).compare(c.power(places))
	}
	if rounding.goesAway(kept, n.IsNegative(), toHalf) {
		n.coefficient = c.sum(kept, natural{low: 1})
	}
	return n, Rounded | Inexact
}

// Rescale is Quantize with no bounds and no conditions.
func (c *Calculator) Rescale(n Number, exponent int) Number {
	n, _ = c.rescaled(n, exponent, c.Rounding)
	return n
}

// WithDigits rounds or pads a finite number that is not zero to so many digits, in the manner of Rescale.
func (c *Calculator) WithDigits(n Number, digits int) Number {
	n = c.Rescale(n, n.Adjusted()-digits+1)
	return c.Rescale(n, n.Adjusted()-digits+1) // after a carry
}

// Fit rounds a number to the context.
func (c *Calculator) Fit(n Number) Number {
	digits := n.Digits()
	if adjusted := n.Exponent() + digits - 1; n.IsFinite() && digits <= c.Precision && adjusted >= c.Emin && adjusted <= c.Emax && !c.Clamp {
		return n
	}
	switch {
	case n.IsNaN():
		_, n.coefficient = c.split(n.coefficient, c.payloadDigits())
	case n.IsZero():
		if exponent := min(max(n.Exponent(), c.Etiny()), c.highestExponent()); exponent != n.Exponent() {
			n, c.Raised = n.WithExponent(exponent), c.Raised|Clamped
		}
	case n.IsFinite():
		return c.fitFinite(n, n.Exponent()+digits-1)
	}
	return n
}

func (c *Context) payloadDigits() int {
	if c.Clamp {
		return c.Precision - 1
	}
	return c.Precision
}

// HasLongPayload reports whether n is a NaN that Fit would cut.
func (c *Context) HasLongPayload(n Number) bool {
	return n.IsNaN() && !n.coefficient.isZero() && n.Digits() > c.payloadDigits()
}

func (c *Calculator) fitFinite(n Number, adjusted int) Number {
	var raised Conditions
	if lowest := max(adjusted, c.Emin) - c.Precision + 1; n.Exponent() < lowest {
		if n, raised = c.rescaled(n, lowest, c.Rounding); n.Digits() > c.Precision {
			n = c.Rescale(n, lowest+1)
		}
	}
	switch c.Raised |= raised; {
	case adjusted < c.Emin && n.IsZero():
		c.Raised |= Subnormal | Underflow | Clamped
	case adjusted < c.Emin && raised&Inexact != 0:
		c.Raised |= Subnormal | Underflow
	case adjusted < c.Emin:
		c.Raised |= Subnormal
	case n.Adjusted() > c.Emax:
		return c.overflow(n.IsNegative())
	}
	if c.Clamp && n.Exponent() > c.Etop() {
		c.Raised |= Clamped
		return c.Rescale(n, c.Etop())
	}
	return n
}

func (c *Calculator) overflow(negative bool) Number {
	c.Raised |= Overflow | Inexact | Rounded
	if c.Rounding.goesAway(natural{low: 9}, negative, 1) {
		return infinity(negative)
	}
	return c.largest(negative)
}

func (c *Calculator) largest(negative bool) Number {
	nines, _ := c.distance(c.power(c.Precision), natural{low: 1})
	return finite(nines, c.Etop(), negative)
}

// fitHalfEven is Fit for the functions that ignore the context's rounding.
func (c *Calculator) fitHalfEven(n Number) Number {
	rounding := c.Rounding
	c.Rounding = HalfEven
	n = c.Fit(n)
	c.Rounding = rounding
	return n
}

// inexactly marks a truncated coefficient, whose last digit will be rounded off, so that it rounds as the true one would.
func (c *Calculator) inexactly(n natural) natural {
	if n.modulo(5) == 0 {
		return c.sum(n, natural{low: 1})
	}
	return n
}

// Exactly returns n if the widest context holds it as it is.
func (c *Calculator) Exactly(n Number) Number {
	if n.Exponent() < MinEtiny || n.Exponent() > MaxEmax || n.Adjusted() > MaxEmax {
		return c.Invalid(InvalidOperation)
	}
	return n
}

// Quantize gives n the exponent of a model.
func (c *Calculator) Quantize(n, model Number) Number {
	switch {
	case n.IsNaN() || model.IsNaN():
		return c.propagate(n, model)
	case n.Form() == Infinite && model.Form() == Infinite:
		return n
	case n.Form() != model.Form(), model.Exponent() > c.Emax, model.Exponent() < c.Etiny(), !n.IsZero() && n.Adjusted()-model.Exponent() >= c.Precision:
		return c.Invalid(InvalidOperation)
	}
	n, raised := c.rescaled(n, model.Exponent(), c.Rounding)
	if n.Digits() > c.Precision || n.Adjusted() > c.Emax {
		return c.Invalid(InvalidOperation)
	}
	c.Raised |= raised
	return c.Fit(n)
}

// ToIntegralExact rounds off the fraction.
func (c *Calculator) ToIntegralExact(n Number) Number {
	if n.IsNaN() {
		return c.propagate(n)
	}
	n, raised := c.rescaled(n, max(n.Exponent(), 0), c.Rounding)
	c.Raised |= raised
	return n
}

// ToIntegral does so without reporting it.
func (c *Calculator) ToIntegral(n Number) Number {
	if n.IsNaN() {
		return c.propagate(n)
	}
	return c.Rescale(n, max(n.Exponent(), 0))
}

// integer returns a finite number without its fraction's zeros, if it has no other digits there.
func (c *Calculator) integer(n Number) (_ Number, isInteger bool) {
	whole, raised := c.rescaled(n, max(n.Exponent(), 0), Down)
	return whole, n.IsFinite() && raised&Inexact == 0
}

// Normalize fits a number, and takes the zeros off its end.
func (c *Calculator) Normalize(n Number) Number {
	if n.IsNaN() {
		return c.propagate(n)
	} else if n = c.Fit(n); n.coefficient.isZero() {
		return n.WithExponent(0)
	}
	return c.trimmed(n, c.highestExponent()-n.Exponent())
}
