package decimals

import (
	"math"
	"math/big"
)

// fixedPoint computes with integers that stand for multiples of 2**-places. The last guardBits of a result may be wrong.
type fixedPoint struct {
	c      *Calculator
	places uint
}

const guardBits = 32

// fixedPoint returns one that is right to so many decimal places.
func (c *Calculator) fixedPoint(digits int) fixedPoint {
	if !c.hasRoom(digits) {
		digits = 1
	}
	return fixedPoint{c, uint(digits*10/3 + 2*guardBits)}
}

func (f fixedPoint) integer(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(int64(n)), f.places) }

func (f fixedPoint) times(x, y *big.Int) *big.Int {
	return new(big.Int).Rsh(f.c.bigProduct(x, y), f.places)
}

func (f fixedPoint) over(x, y *big.Int) *big.Int {
	quotient, _ := f.c.bigQuotient(new(big.Int).Lsh(x, f.places), y)
	return quotient
}

func (f fixedPoint) of(n Number) *big.Int {
	x := f.over(f.c.Rescale(n, min(n.Exponent(), 0)).Coefficient(), f.c.bigPower(max(-n.Exponent(), 0)))
	if n.IsNegative() {
		return new(big.Int).Neg(x)
	}
	return x
}

// number cuts x off after so many decimal places.
func (f fixedPoint) number(x *big.Int, places int) Number {
	return f.c.FromBig(f.times(x, f.c.bigPower(places))).WithExponent(-places)
}

// exp takes an x of a few units at most. It sums Taylor's series for a small part of that, and squares its way back.
func (f fixedPoint) exp(x *big.Int) *big.Int {
	halvings := uint(math.Sqrt(float64(f.places))) / 2
	finer := fixedPoint{f.c, f.places + halvings} // in which x stands for that part
	sum, divisor := finer.integer(1), new(big.Int)
	for term, k := x, int64(2); term.BitLen() > 1 && f.c.Err == nil; k++ {
		sum.Add(sum, term)
		term = finer.times(term, x)
		term.Quo(term, divisor.SetInt64(k))
	}
	for range halvings {
		sum = finer.times(sum, sum)
	}
	return sum.Rsh(sum, halvings)
}

// ln takes an x between 0.1 and 10. It corrects a float's guess by ln(a/b) = 2 atanh((a-b) / (a+b)).
func (f fixedPoint) ln(x *big.Int) *big.Int {
	const guessBits = 56
	rough := float64(new(big.Int).Rsh(x, f.places-guessBits).Int64()) / (1 << guessBits)
	if f.c.Err != nil {
		return bigOne
	}
	sum := new(big.Int).Lsh(big.NewInt(int64(math.Log(rough)*(1<<guessBits))), f.places-guessBits)
	near := f.exp(sum)
	ratio := f.over(new(big.Int).Sub(x, near), new(big.Int).Add(x, near))
	square, term := f.times(ratio, ratio), new(big.Int)
	for power, k := new(big.Int).Lsh(ratio, 1), int64(1); power.BitLen() > 1 && f.c.Err == nil; power, k = f.times(power, square), k+2 {
		sum.Add(sum, term.Quo(power, big.NewInt(k)))
	}
	return sum
}

func (f fixedPoint) ln10() *big.Int { return f.ln(f.integer(10)) }
