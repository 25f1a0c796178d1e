package decimals

import (
	"math"
	"math/big"
	"slices"

	"obtype/runtime/numeric/bigint"
)

// This file is arithmetic on naturals of any size. Once the calculator has failed, long ones give way to 1.

var bigOne = big.NewInt(1)

func (c *Calculator) checked(z *big.Int, err error) *big.Int {
	if c.Err == nil {
		c.Err = err
	}
	if c.Err != nil {
		return bigOne
	}
	return z
}

// hasRoom reports whether a number of so many digits may be made, with the few temporaries that it takes.
func (c *Calculator) hasRoom(digits int) bool {
	const bytesPerDigit = 2
	if c.Err == nil {
		c.Err = c.Host.CheckSize(digits, bytesPerDigit)
	}
	return c.Err == nil
}

// naturalOf takes the magnitude of z, and may keep its words.
func (c *Calculator) naturalOf(z *big.Int) natural {
	var two [2]big.Word
	words := z.Bits()
	if copy(two[:], words) == len(words) {
		return natural{low: uint64(two[0]), high: uint64(two[1])}
	}
	if z.Sign() < 0 {
		z = new(big.Int).SetBits(words)
	}
	top := float64(words[len(words)-1])*0x1p64 + float64(words[len(words)-2])
	logarithm := math.Log10(top) + float64(64*(len(words)-2))*(math.Ln2/math.Ln10)
	digits := int(logarithm) + 1
	if nearest := math.Round(logarithm); math.Abs(logarithm-nearest) < logarithm*1e-14 {
		if digits = int(nearest); z.Cmp(c.bigPower(digits)) >= 0 {
			digits++
		}
	}
	return natural{uint64(two[0]), uint64(digits), z}
}

// fewWords bounds the operands that are worked on in the calculator's own room, and with no thought of interrupts.
const fewWords = 32

func areShort(x, y *big.Int) bool { return len(x.Bits())+len(y.Bits()) <= fewWords }

// copied is naturalOf for one of the calculator's results.
func (c *Calculator) copied(z *big.Int) natural {
	switch words := z.Bits(); {
	case len(words) <= 2:
		return c.naturalOf(z)
	case len(words) <= 4:
		block := new(struct {
			number big.Int
			words  [4]big.Word
		})
		return c.naturalOf(block.number.SetBits(append(block.words[:0], words...)))
	default:
		return c.naturalOf(new(big.Int).SetBits(slices.Clone(words)))
	}
}

func (c *Calculator) bigPower(exponent int) *big.Int {
	const mostKept = 100_000
	kept := &c.powers[exponent%len(c.powers)]
	if kept.value != nil && kept.exponent == exponent {
		return kept.value
	} else if !c.hasRoom(exponent) {
		return bigOne
	}
	power := c.fromNearPower(exponent)
	if power == nil {
		power = c.checked(bigint.Pow(c.Host, big.NewInt(10), exponent))
	}
	if c.Err == nil && exponent <= mostKept {
		kept.exponent, kept.value = exponent, power
	}
	return power
}

// fromNearPower serves a series, whose terms each lose a few digits more than the last. It may return nil.
func (c *Calculator) fromNearPower(exponent int) *big.Int {
	for gap := 1; gap <= min(wordDigits, exponent); gap++ {
		if kept := c.powers[(exponent-gap)%len(c.powers)]; kept.value != nil && kept.exponent == exponent-gap {
			return new(big.Int).Mul(kept.value, new(big.Int).SetUint64(compactPowers[gap].low))
		}
	}
	return nil
}

func (c *Calculator) power(exponent int) natural {
	if exponent <= compactDigits {
		return compactPowers[exponent]
	}
	power := c.bigPower(exponent)
	if c.Err != nil {
		return natural{low: 1}
	}
	return natural{uint64(power.Bits()[0]), uint64(exponent + 1), power}
}

func (c *Calculator) views(a, b natural) (x, y *big.Int) {
	return a.view(&c.rooms[0]), b.view(&c.rooms[1])
}

func (c *Calculator) sum(a, b natural) natural {
	if sum, fits := a.plus(b); fits && a.big == nil && b.big == nil {
		return sum
	}
	return c.naturalOf(new(big.Int).Add(c.views(a, b)))
}

// distance is |a - b|.
func (c *Calculator) distance(a, b natural) (_ natural, below bool) {
	if a.big != nil || b.big != nil {
		difference := new(big.Int).Sub(c.views(a, b))
		return c.naturalOf(difference), difference.Sign() < 0
	}
	difference, below := a.minus(b)
	if below {
		difference, _ = b.minus(a)
	}
	return difference, below
}

func (c *Calculator) product(a, b natural) natural {
	if product, fits := a.times(b); fits && a.big == nil && b.big == nil {
		return product
	} else if !c.hasRoom(a.digits() + b.digits()) {
		return natural{low: 1}
	}
	x, y := c.views(a, b)
	if areShort(x, y) {
		return c.copied(c.results[0].Mul(x, y))
	}
	return c.naturalOf(c.bigProduct(x, y))
}

func (c *Calculator) bigProduct(x, y *big.Int) *big.Int {
	if c.Err != nil {
		return bigOne
	}
	return c.checked(bigint.Mul(c.Host, x, y))
}

func (c *Calculator) quotient(a, b natural) (quotient, rest natural) {
	if a.big == nil && b.isWord() {
		quotient, rest.low = a.dividedByWord(b.low)
		return quotient, rest
	}
	x, y := c.views(a, b)
	if areShort(x, y) {
		whole, left := c.results[0].QuoRem(x, y, &c.results[1])
		return c.copied(whole), c.copied(left)
	}
	whole, left := c.bigQuotient(x, y)
	return c.naturalOf(whole), c.naturalOf(left)
}

// bigQuotient rounds down.
func (c *Calculator) bigQuotient(x, y *big.Int) (quotient, rest *big.Int) {
	if c.Err == nil {
		quotient, rest, c.Err = bigint.DivMod(c.Host, x, y)
	}
	return c.checked(quotient, nil), c.checked(rest, nil)
}

// scaled appends zeros.
func (c *Calculator) scaled(n natural, places int) natural {
	if places == 0 || n.isZero() {
		return n
	}
	return c.product(n, c.power(places))
}

// split parts the last digits from those before them.
func (c *Calculator) split(n natural, places int) (head, tail natural) {
	switch {
	case n.big == nil && places <= wordDigits:
		head, tail.low = n.dividedByWord(compactPowers[places].low)
		return head, tail
	case places >= n.digits():
		return natural{}, n
	case n.big == nil:
		head, tail = c.split(n, wordDigits)
		head, middle := c.split(head, places-wordDigits)
		return head, c.sum(c.scaled(middle, wordDigits), tail)
	}
	return c.quotient(n, c.power(places))
}

// trimmed takes up to so many zeros off the end of a coefficient that is not zero.
func (c *Calculator) trimmed(n Number, most int) Number {
	for step := 1; most > 0 && step > 0 && !n.coefficient.isOdd() && c.Err == nil; {
		step = min(step, most)
		if head, tail := c.split(n.coefficient, step); tail.isZero() {
			n, most, step = finite(head, n.Exponent()+step, n.IsNegative()), most-step, 2*step
		} else {
			most, step = step-1, step/2
		}
	}
	return n
}
