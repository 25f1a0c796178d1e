package bigint

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// powers caches base ** n during one conversion.
type powers struct {
	Poller
	base  int
	known map[int]*big.Int
}

func (p *powers) get(n int) (power *big.Int, err error) {
	if power = p.known[n]; power == nil {
		power, err = Pow(p, big.NewInt(int64(p.base)), n)
		p.known[n] = power
	}
	return power, err
}

// AppendDigits appends |x| in base 10 or in a power of two.
func AppendDigits(p Poller, b []byte, x *big.Int, base int) ([]byte, error) {
	if size(x) <= step || base != 10 {
		return magnitude(x).Append(b, base), nil
	}
	return (&powers{p, base, map[int]*big.Int{}}).appendPadded(b, magnitude(x), 0)
}

func (p *powers) appendPadded(b []byte, x *big.Int, width int) ([]byte, error) {
	if size(x) <= step {
		digits := x.Append(nil, p.base)
		for range width - len(digits) {
			b = append(b, '0')
		}
		return append(b, digits...), p.Poll()
	}
	half := width / 2
	if width == 0 {
		half = int(float64(x.BitLen()) / math.Log2(float64(p.base)) / 2)
	}
	power, err := p.get(half)
	if err != nil {
		return nil, err
	}
	high, low, err := divide(p, x, power)
	if err == nil {
		b, err = p.appendPadded(b, high, max(width-half, 0))
	}
	if err != nil {
		return nil, err
	}
	return p.appendPadded(b, low, half)
}

// Parse converts digits, which are all valid in base.
func Parse(p Poller, digits string, base int) (*big.Int, error) {
	if base&(base-1) == 0 {
		return parseBits(digits, base), nil
	}
	return (&powers{p, base, map[int]*big.Int{}}).parse(digits)
}

func (p *powers) parse(digits string) (*big.Int, error) {
	// math/big reads digits in quadratic time.
	const directDigits = 2000
	if len(digits) <= directDigits {
		z, _ := new(big.Int).SetString(digits, p.base)
		return z, nil
	}
	half := len(digits) / 2
	power, err := p.get(len(digits) - half)
	if err != nil {
		return nil, err
	}
	high, err := p.parse(digits[:half])
	if err != nil {
		return nil, err
	}
	low, err := p.parse(digits[half:])
	if err == nil {
		high, err = Mul(p, high, power)
	}
	if err != nil {
		return nil, err
	}
	return high.Add(high, low), nil
}

func parseBits(digits string, base int) *big.Int {
	width := bits.TrailingZeros(uint(base))
	words := make([]big.Word, len(digits)*width/bits.UintSize+2)
	for i := range len(digits) {
		digit, _ := strconv.ParseUint(digits[i:i+1], base, 8)
		at := (len(digits) - 1 - i) * width
		words[at/bits.UintSize] |= big.Word(digit) << (at % bits.UintSize)
		words[at/bits.UintSize+1] |= big.Word(digit) >> (bits.UintSize - at%bits.UintSize)
	}
	return new(big.Int).SetBits(words)
}
