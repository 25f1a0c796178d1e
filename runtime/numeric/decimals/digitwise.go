package decimals

import (
	"bytes"
	"slices"
)

// And takes the digits of two numbers for bits, as do the three below.
func (c *Calculator) And(a, b Number) Number {
	return c.bitwise(a, b, func(x, y byte) byte { return x & y })
}

// Or has a one where either has.
func (c *Calculator) Or(a, b Number) Number {
	return c.bitwise(a, b, func(x, y byte) byte { return x | y })
}

// Xor has a one where they differ.
func (c *Calculator) Xor(a, b Number) Number {
	return c.bitwise(a, b, func(x, y byte) byte { return x ^ y })
}

// Invert flips every digit of the precision.
func (c *Calculator) Invert(n Number) Number {
	ones, _ := c.quotient(c.power(c.Precision), natural{low: 9})
	return c.Xor(n, Number{coefficient: ones})
}

func (c *Calculator) bitwise(a, b Number, combine func(x, y byte) byte) Number {
	var rows [2][]byte
	width := max(a.Digits(), b.Digits())
	for i, n := range [...]Number{a, b} {
		digits := c.AppendDigits(nil, n)
		if !n.IsFinite() || n.IsNegative() || n.Exponent() != 0 || len(bytes.Trim(digits, "01")) > 0 || c.Err != nil {
			return c.Invalid(InvalidOperation)
		}
		rows[i] = slices.Concat(appendZeros(nil, width-len(digits)), digits)
	}
	for i := range width {
		rows[0][i] = '0' + combine(rows[0][i]-'0', rows[1][i]-'0')
	}
	return Number{coefficient: c.parseDigits(string(rows[0][max(width-c.Precision, 0):]), "")}
}

// moved checks the operands of an operation that moves a finite number by a count of at most limit.
func (c *Calculator) moved(n, by Number, limit int, move func(count int) Number) Number {
	switch count, fits := by.SmallInt(); {
	case n.IsNaN() || by.IsNaN():
		return c.propagate(n, by)
	case !by.IsFinite() || by.Exponent() != 0 || !fits || max(count, -count) > limit:
		return c.Invalid(InvalidOperation)
	case n.Form() == Infinite:
		return n
	default:
		return move(count)
	}
}

// Shift moves the digits to the left within the precision, or to the right by a negative count.
func (c *Calculator) Shift(n, by Number) Number {
	return c.moved(n, by, c.Precision, func(count int) Number {
		_, n.coefficient = c.split(n.coefficient, c.Precision-max(count, 0))
		n.coefficient, _ = c.split(c.scaled(n.coefficient, max(count, 0)), max(-count, 0))
		return n
	})
}

// Rotate is Shift, with the digits that leave coming in at the other end.
func (c *Calculator) Rotate(n, by Number) Number {
	return c.moved(n, by, c.Precision, func(count int) Number {
		count = (count + c.Precision) % c.Precision
		_, n.coefficient = c.split(n.coefficient, c.Precision)
		head, tail := c.split(n.coefficient, c.Precision-count)
		n.coefficient = c.sum(c.scaled(tail, count), head)
		return n
	})
}

// ScaleB adds to the exponent.
func (c *Calculator) ScaleB(n, by Number) Number {
	return c.moved(n, by, 2*(c.Emax+c.Precision), func(count int) Number {
		return c.Fit(n.WithExponent(n.Exponent() + count))
	})
}

// LogB is Adjusted as a number.
func (c *Calculator) LogB(n Number) Number {
	switch {
	case n.IsNaN():
		return c.propagate(n)
	case n.Form() == Infinite:
		return infinity(false)
	case n.IsZero():
		c.Raised |= DivisionByZero
		return infinity(true)
	}
	return c.Fit(FromInt(n.Adjusted()))
}
