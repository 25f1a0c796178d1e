package decimals

import "math/big"

// The limits of a context.
const (
	MaxPrecision = 999_999_999_999_999_999
	MaxEmax      = MaxPrecision
	MinEmin      = -MaxPrecision
	MinEtiny     = MinEmin - MaxPrecision + 1
)

// Context is the bounds that results are fitted to.
type Context struct {
	Precision, Emin, Emax int
	Rounding              Rounding
	// Clamp keeps exponents from passing Etop.
	Clamp bool
}

// Unbounded is the widest context.
var Unbounded = Context{MaxPrecision, MinEmin, MaxEmax, HalfEven, false}

// Etiny is the lowest exponent.
func (c *Context) Etiny() int { return c.Emin - c.Precision + 1 }

// Etop is the highest exponent of a number that has every digit.
func (c *Context) Etop() int { return c.Emax - c.Precision + 1 }

func (c *Context) highestExponent() int {
	if c.Clamp {
		return c.Etop()
	}
	return c.Emax
}

// IsSubnormal reports whether n is too small to have every digit.
func (c *Context) IsSubnormal(n Number) bool {
	return n.IsFinite() && !n.IsZero() && n.Adjusted() < c.Emin
}

// Class names the kind of a number.
func (c *Context) Class(n Number) string {
	name := "Normal"
	switch {
	case n.IsNaN():
		return formNames[n.Form()]
	case n.Form() == Infinite:
		name = formNames[Infinite]
	case n.IsZero():
		name = "Zero"
	case c.IsSubnormal(n):
		name = "Subnormal"
	}
	if n.IsNegative() {
		return "-" + name
	}
	return "+" + name
}

// Conditions is a set of the things that an operation can report.
type Conditions uint16

// The conditions, in the order in which CPython lists them.
const (
	Clamped Conditions = 1 << iota
	ConversionSyntax
	DivisionByZero
	DivisionImpossible
	DivisionUndefined
	Inexact
	InvalidContext
	InvalidOperation
	FloatOperation
	Overflow
	Rounded
	Subnormal
	Underflow

	// AnyInvalid is those that share the signal of InvalidOperation.
	AnyInvalid = ConversionSyntax | DivisionImpossible | DivisionUndefined | InvalidContext | InvalidOperation
)

// Host stops a calculation that is interrupted, or that would take too much memory.
type Host interface {
	Poll() error
	CheckSize(count, size int) error
}

// Calculator does operations in a context, and gathers what they report.
type Calculator struct {
	Context
	Raised Conditions
	Host   Host
	// Err is the host's first refusal, after which results mean nothing.
	Err error

	rooms   [2]bigRoom
	results [2]big.Int
	powers  [64]struct {
		exponent int
		value    *big.Int
	}
}

// within does a part of an operation in another context, and keeps what that reports apart.
func (c *Calculator) within(context Context, part func() Number) (Number, Conditions) {
	outer, before := c.Context, c.Raised
	c.Context, c.Raised = context, 0
	result, raised := part(), c.Raised
	c.Context, c.Raised = outer, before
	return result, raised
}

// Invalid reports why an operation has no result, and returns a NaN.
func (c *Calculator) Invalid(why Conditions) Number {
	c.Raised |= why
	return nan
}

// propagate is the result of an operation that has a NaN among its operands.
func (c *Calculator) propagate(operands ...Number) Number {
	for _, form := range [...]Form{SignallingNaN, QuietNaN} {
		for _, n := range operands {
			if n.Form() != form {
				continue
			} else if form == SignallingNaN {
				c.Raised |= InvalidOperation
			}
			return c.Fit(special(QuietNaN, n.coefficient, n.IsNegative()))
		}
	}
	return nan
}

// FromBig returns n with an exponent of zero. It may keep n's words.
func (c *Calculator) FromBig(n *big.Int) Number {
	return finite(c.naturalOf(n), 0, n.Sign() < 0)
}
