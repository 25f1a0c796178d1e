// Package bigint does the arithmetic of math/big that takes more than linear
// time, in steps of some milliseconds between which it can be interrupted.
// Operands are never modified.
package bigint

import (
	"math"
	"math/big"
	"math/bits"
	"time"

	"obtype/runtime/numeric"
)

// Poller says whether a computation must stop.
type Poller interface{ Poll() error }

// step is the size in words up to which an operand goes to math/big whole.
var step = 1 << 13

var one = big.NewInt(1)

func size(x *big.Int) int { return len(x.Bits()) }

// split returns the low n words of |x| and the rest, which share x's memory.
func split(x *big.Int, n int) (low, high *big.Int) {
	words := x.Bits()
	n = min(n, len(words))
	return new(big.Int).SetBits(words[:n:n]), new(big.Int).SetBits(words[n:])
}

// join returns high shifted by n words, plus low.
func join(high, low *big.Int, n int) *big.Int {
	z := new(big.Int).Lsh(high, uint(n)*bits.UintSize)
	return z.Add(z, low)
}

func magnitude(x *big.Int) *big.Int { return new(big.Int).SetBits(x.Bits()) }

// Mul returns x * y.
func Mul(p Poller, x, y *big.Int) (*big.Int, error) {
	if err := p.Poll(); err != nil {
		return nil, err
	}
	if size(x) < size(y) {
		x, y = y, x
	}
	if size(x) <= step || size(x)*size(y) <= step*step/8 {
		return new(big.Int).Mul(x, y), nil
	}
	z, err := karatsuba(p, x, y)
	if err == nil && x.Sign() != y.Sign() {
		z.Neg(z)
	}
	return z, err
}

// karatsuba returns |x * y|, where x is no shorter than y.
func karatsuba(p Poller, x, y *big.Int) (*big.Int, error) {
	half := (size(x) + 1) / 2
	xLow, xHigh := split(x, half)
	yLow, yHigh := xLow, xHigh // math/big squares faster, if it can tell
	if x != y {
		yLow, yHigh = split(y, half)
	}
	low, err := Mul(p, xLow, yLow)
	if err != nil {
		return nil, err
	}
	high, err := Mul(p, xHigh, yHigh)
	if err != nil {
		return nil, err
	}
	if yHigh.Sign() == 0 {
		if high, err = Mul(p, xHigh, yLow); err != nil {
			return nil, err
		}
		return join(high, low, half), nil
	}
	xSum := new(big.Int).Add(xLow, xHigh)
	ySum := xSum
	if x != y {
		ySum = new(big.Int).Add(yLow, yHigh)
	}
	middle, err := Mul(p, xSum, ySum)
	if err != nil {
		return nil, err
	}
	middle.Sub(middle.Sub(middle, low), high)
	if err := p.Poll(); err != nil {
		return nil, err
	}
	return join(join(high, middle, half), low, half), nil
}

// DivMod returns x // y and x % y as Python defines them; y is not zero.
func DivMod(p Poller, x, y *big.Int) (quotient, remainder *big.Int, err error) {
	if size(x) <= step {
		quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	} else {
		if quotient, remainder, err = divide(p, magnitude(x), magnitude(y)); err != nil {
			return nil, nil, err
		}
		if x.Sign() != y.Sign() {
			quotient.Neg(quotient)
		}
		if x.Sign() < 0 {
			remainder.Neg(remainder)
		}
	}
	numeric.RoundDown(quotient, remainder, y)
	return quotient, remainder, nil
}

// divide takes x >= 0 and y > 0.
func divide(p Poller, x, y *big.Int) (quotient, remainder *big.Int, err error) {
	if err := p.Poll(); err != nil {
		return nil, nil, err
	}
	length := size(x) - size(y) + 1 // of the quotient
	if size(x) <= step || length*size(y) <= step*step/8 {
		quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
		return quotient, remainder, nil
	}
	if dropped := size(y) - length - 1; dropped > 0 {
		// The low words of so long a divisor can lower the quotient only by one.
		xLow, xHigh := split(x, dropped)
		yLow, yHigh := split(y, dropped)
		if quotient, remainder, err = divide(p, xHigh, yHigh); err != nil {
			return nil, nil, err
		}
		excess, err := Mul(p, quotient, yLow)
		if err != nil {
			return nil, nil, err
		}
		remainder = join(remainder, xLow, dropped)
		for remainder.Sub(remainder, excess); remainder.Sign() < 0; remainder.Add(remainder, y) {
			quotient.Sub(quotient, one)
		}
		return quotient, remainder, nil
	}
	half := length / 2
	xLow, xHigh := split(x, half)
	high, remainder, err := divide(p, xHigh, y)
	if err != nil {
		return nil, nil, err
	}
	low, remainder, err := divide(p, join(remainder, xLow, half), y)
	if err != nil {
		return nil, nil, err
	}
	return join(high, low, half), remainder, nil
}

// Pow returns x ** n for n >= 0. The caller has checked the size of the result.
func Pow(p Poller, x *big.Int, n int) (z *big.Int, err error) {
	zeros := x.TrailingZeroBits()
	odd := new(big.Int).Rsh(x, zeros)
	if n <= step*bits.UintSize/max(odd.BitLen(), 1) {
		z = new(big.Int).Exp(odd, big.NewInt(int64(n)), nil)
	} else {
		z = big.NewInt(1)
		for bit := bits.Len(uint(n)) - 1; bit >= 0; bit-- {
			if z, err = Mul(p, z, z); err == nil && n>>bit&1 != 0 {
				z, err = Mul(p, z, odd)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return z.Lsh(z, zeros*uint(n)), nil
}

// PowMod returns x ** n % m for n >= 0 and m > 0.
func PowMod(p Poller, x, n, m *big.Int) (z *big.Int, err error) {
	if _, x, err = DivMod(p, x, m); err != nil {
		return nil, err
	}
	if size(m) <= step && n.BitLen() <= step*step/2/(size(m)*size(m)+64) {
		return new(big.Int).Exp(x, n, m), nil
	}
	mulMod := func(a, b *big.Int) (*big.Int, error) {
		product, err := Mul(p, a, b)
		if err == nil {
			_, product, err = divide(p, product, m)
		}
		return product, err
	}
	z = new(big.Int).Mod(one, m)
	for bit := n.BitLen() - 1; bit >= 0 && err == nil; bit-- {
		if z, err = mulMod(z, z); err == nil && n.Bit(bit) != 0 {
			z, err = mulMod(z, x)
		}
	}
	return z, err
}

// Sqrt returns the floor of the square root of x >= 0.
func Sqrt(p Poller, x *big.Int) (*big.Int, error) {
	if x.IsInt64() {
		return big.NewInt(WordSqrt(x.Int64())), nil
	}
	// The root of the top half, and one step of Newton's method, is at most one too large.
	shift := uint(x.BitLen()/4 - 1)
	root, err := Sqrt(p, new(big.Int).Rsh(x, 2*shift))
	if err != nil {
		return nil, err
	}
	root.Lsh(root, shift)
	quotient, _, err := divide(p, x, root)
	if err != nil {
		return nil, err
	}
	root.Rsh(root.Add(root, quotient), 1)
	square, err := Mul(p, root, root)
	if err == nil && square.Cmp(x) > 0 {
		root.Sub(root, one)
	}
	return root, err
}

// WordSqrt is Sqrt for a machine word.
func WordSqrt(n int64) int64 {
	root := uint64(math.Sqrt(float64(n)))
	if root*root > uint64(n) {
		root--
	}
	return int64(root)
}

// GCD returns the greatest common divisor of x and y, and sets factor, unless
// it is nil, so that factor * x equals it modulo y.
func GCD(p Poller, factor, x, y *big.Int) (*big.Int, error) {
	if max(size(x), size(y)) <= step/8 {
		return new(big.Int).GCD(factor, nil, x, y), p.Poll()
	}
	// Lehmer's method cannot be split up, so an interrupt abandons it.
	done, ticker := make(chan *big.Int, 1), time.NewTicker(10*time.Millisecond)
	defer ticker.Stop()
	go func() { done <- new(big.Int).GCD(factor, nil, x, y) }()
	for {
		select {
		case divisor := <-done:
			return divisor, nil
		case <-ticker.C:
			if err := p.Poll(); err != nil {
				return nil, err
			}
		}
	}
}
