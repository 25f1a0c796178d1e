package decimals

import (
	"cmp"
	"math/big"
	"math/bits"
)

// natural is a coefficient. Two words hold the 28 digits of the default precision, and most
// of what is computed on the way to them. From 2**128 on it is in big, and high counts its digits.
type natural struct {
	low, high uint64
	big       *big.Int
}

const (
	wordDigits    = 19
	compactDigits = 38
)

var compactPowers = func() (powers [compactDigits + 1]natural) {
	powers[0].low = 1
	for i := range compactDigits {
		powers[i+1], _ = powers[i].times(natural{low: 10})
	}
	return powers
}()

func (n natural) isWord() bool { return n.high == 0 }

func (n natural) isZero() bool { return n.low|n.high == 0 }

func (n natural) isOdd() bool { return n.low&1 != 0 }

func (n natural) bitLength() int {
	switch {
	case n.isWord():
		return bits.Len64(n.low)
	case n.big != nil:
		return n.big.BitLen()
	}
	return 64 + bits.Len64(n.high)
}

func (n natural) digits() int {
	if n.big != nil {
		return int(n.high)
	}
	const log2To12Bits = 1233
	n.low |= 1
	fewest := n.bitLength() * log2To12Bits >> 12
	if _, below := n.minus(compactPowers[fewest]); below {
		return fewest
	}
	return fewest + 1
}

func (n natural) compare(m natural) int {
	switch {
	case n.big == nil && m.big == nil:
		return cmp.Or(cmp.Compare(n.high, m.high), cmp.Compare(n.low, m.low))
	case n.big == nil:
		return -1
	case m.big == nil:
		return 1
	}
	return n.big.Cmp(m.big)
}

func (n natural) modulo(divisor uint64) uint64 {
	if n.big == nil {
		return bits.Rem64(n.high, n.low, divisor)
	}
	var rest uint64
	for words, i := n.big.Bits(), len(n.big.Bits())-1; i >= 0; i-- {
		_, rest = bits.Div64(rest, uint64(words[i]), divisor)
	}
	return rest
}

// The four operations below are for naturals with no big.

func (n natural) plus(m natural) (sum natural, fits bool) {
	low, carry := bits.Add64(n.low, m.low, 0)
	high, carry := bits.Add64(n.high, m.high, carry)
	return natural{low: low, high: high}, carry == 0
}

func (n natural) minus(m natural) (difference natural, below bool) {
	low, borrow := bits.Sub64(n.low, m.low, 0)
	high, borrow := bits.Sub64(n.high, m.high, borrow)
	return natural{low: low, high: high}, borrow != 0
}

func (n natural) times(m natural) (_ natural, fits bool) {
	if !m.isWord() {
		n, m = m, n
	}
	lower, upper := product(n.low, m.low), product(n.high, m.low)
	high, carry := bits.Add64(lower.high, upper.low, 0)
	return natural{low: lower.low, high: high}, m.high|upper.high|carry == 0
}

func (n natural) dividedByWord(divisor uint64) (quotient natural, rest uint64) {
	if rest = n.high; rest >= divisor {
		quotient.high, rest = n.high/divisor, n.high%divisor
	}
	quotient.low, rest = bits.Div64(rest, n.low, divisor)
	return quotient, rest
}

func product(a, b uint64) natural {
	high, low := bits.Mul64(a, b)
	return natural{low: low, high: high}
}

// bigRoom is where two words stand in for a big.Int.
type bigRoom struct {
	number big.Int
	words  [2]big.Word
}

func (n natural) view(room *bigRoom) *big.Int {
	if n.big != nil {
		return n.big
	}
	room.words = [2]big.Word{big.Word(n.low), big.Word(n.high)}
	return room.number.SetBits(room.words[:])
}
