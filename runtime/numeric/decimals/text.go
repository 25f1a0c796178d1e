package decimals

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"obtype/runtime/numeric"
	"obtype/runtime/numeric/bigint"
	"obtype/runtime/text"
)

var formNames = [...]string{Infinite: "Infinity", SignallingNaN: "sNaN", QuietNaN: "NaN"}

// Parse reads text, and does not fit the number to the context.
func (c *Calculator) Parse(s string) Number {
	if !text.IsASCII(s) { // some other letters have ASCII's for their lower case
		return c.Invalid(ConversionSyntax)
	}
	s, negative := text.CutSign(s)
	whole, rest := text.CutDigits(s, 10)
	var fraction string
	if strings.HasPrefix(rest, ".") {
		fraction, rest = text.CutDigits(rest[1:], 10)
	}
	if whole == "" && fraction == "" {
		return c.parseSpecial(strings.ToLower(s), negative)
	}
	exponent := 0
	if rest != "" {
		unsigned, _ := text.CutSign(rest[1:])
		if digits, after := text.CutDigits(unsigned, 10); rest[0]|' ' != 'e' || digits == "" || after != "" {
			return c.Invalid(ConversionSyntax)
		}
		exponent, _ = strconv.Atoi(rest[1:]) // which saturates
		exponent = max(exponent, -beyondExponents)
	}
	return finite(c.parseDigits(whole, fraction), exponent-len(fraction), negative)
}

func (c *Calculator) parseSpecial(s string, negative bool) Number {
	if s == "inf" || s == "infinity" {
		return infinity(negative)
	}
	form := QuietNaN
	if strings.HasPrefix(s, "s") {
		s, form = s[1:], SignallingNaN
	}
	s, isNaN := strings.CutPrefix(s, "nan")
	payload, rest := text.CutDigits(s, 10)
	if !isNaN || rest != "" {
		return c.Invalid(ConversionSyntax)
	}
	return special(form, c.parseDigits(payload, ""), negative)
}

// parseDigits reads one run of digits that comes in two parts.
func (c *Calculator) parseDigits(first, second string) (n natural) {
	if len(first)+len(second) > compactDigits {
		return c.naturalOf(c.checked(bigint.Parse(c.Host, first+second, 10)))
	}
	for _, part := range [...]string{first, second} {
		for i := range len(part) {
			n, _ = n.times(natural{low: 10})
			n, _ = n.plus(natural{low: uint64(part[i] - '0')})
		}
	}
	return n
}

// FromFloat converts exactly.
func (c *Calculator) FromFloat(x float64) Number {
	switch {
	case math.IsNaN(x):
		return nan
	case math.IsInf(x, 0):
		return infinity(x < 0)
	case x == 0:
		return Zero(0).WithSign(math.Signbit(x))
	}
	const mantissaBits = 53
	fraction, twos := math.Frexp(math.Abs(x))
	mantissa := uint64(fraction * (1 << mantissaBits))
	odd := natural{low: mantissa >> bits.TrailingZeros64(mantissa)}
	if twos += bits.TrailingZeros64(mantissa) - mantissaBits; twos >= 0 {
		return c.FromBig(new(big.Int).Lsh(odd.view(&c.rooms[0]), uint(twos))).WithSign(x < 0)
	}
	fives := c.naturalOf(new(big.Int).Rsh(c.bigPower(-twos), uint(-twos)))
	return finite(c.product(odd, fives), twos, x < 0)
}

// Float returns the nearest float.
func (c *Calculator) Float(n Number) (x float64) {
	const exactPlaces, exactBits, noFloatsExponent = 22, 53, 1000
	switch {
	case n.IsNaN():
		x = numeric.NaN()
	case n.Form() == Infinite:
		x = math.Inf(1)
	case n.Exponent() <= 0 && n.Exponent() >= -exactPlaces && n.coefficient.bitLength() <= exactBits:
		x = float64(n.coefficient.low) / math.Pow10(-n.Exponent())
	default:
		exponent := min(max(n.Adjusted()+1, -noFloatsExponent), noFloatsExponent)
		x, _ = strconv.ParseFloat(string(c.AppendDigits([]byte("0."), n))+"e"+strconv.Itoa(exponent), 64)
	}
	if n.IsNegative() {
		return math.Copysign(x, -1)
	}
	return x
}

// AppendDigits appends those of the coefficient, of which a NaN may have none.
func (c *Calculator) AppendDigits(b []byte, n Number) []byte {
	switch {
	case n.IsNaN() && n.coefficient.isZero():
		return b
	case n.coefficient.isWord():
		return strconv.AppendUint(b, n.coefficient.low, 10)
	case n.IsCompact():
		head, tail := c.split(n.coefficient, wordDigits)
		b = appendZeros(c.AppendDigits(b, Number{coefficient: head}), wordDigits-tail.digits())
		return strconv.AppendUint(b, tail.low, 10)
	}
	var digits []byte
	if c.Err == nil {
		digits, c.Err = bigint.AppendDigits(c.Host, nil, n.coefficient.big, 10)
	}
	return append(b, digits...)
}

func appendZeros(b []byte, count int) []byte {
	for range count {
		b = append(b, '0')
	}
	return b
}

// Notation is a way to place the point.
type Notation uint8

const (
	// Scientific has an exponent only if the number's is positive, or the number is below a millionth.
	Scientific Notation = iota
	// Engineering is the same, with a multiple of three.
	Engineering
	// Exponential always has one.
	Exponential
	// Positional never has.
	Positional
)

// AppendMagnitude appends a number without its sign. The mark is 'e' or 'E'.
func (c *Calculator) AppendMagnitude(b []byte, n Number, notation Notation, mark byte) []byte {
	const mostLeadingZeros = 5
	switch n.Form() {
	case Infinite:
		return append(b, formNames[Infinite]...)
	case QuietNaN, SignallingNaN:
		return c.AppendDigits(append(b, formNames[n.Form()]...), n)
	}
	adjusted := n.Adjusted()
	shown := adjusted
	switch {
	case notation == Positional, notation != Exponential && n.Exponent() <= 0 && adjusted >= -mostLeadingZeros-1:
		shown = 0
	case notation == Engineering && n.IsZero():
		shown += int(numeric.Mod(int64(-adjusted), 3))
	case notation == Engineering:
		shown -= int(numeric.Mod(int64(adjusted), 3))
	}
	if b = c.appendWithPoint(b, n, adjusted-shown+1); shown == 0 && notation != Exponential {
		return b
	} else if b = append(b, mark); shown >= 0 {
		b = append(b, '+')
	}
	return strconv.AppendInt(b, int64(shown), 10)
}

// appendWithPoint puts the point after so many digits, which may be more than there are, or fewer than none.
func (c *Calculator) appendWithPoint(b []byte, n Number, before int) []byte {
	if n.IsZero() {
		before = min(before, 1)
	}
	if !c.hasRoom(max(before, -before)) {
		return b
	} else if before <= 0 {
		return c.AppendDigits(appendZeros(append(b, "0."...), -before), n)
	}
	point := len(b) + before
	if b = c.AppendDigits(b, n); point >= len(b) {
		return appendZeros(b, point-len(b))
	}
	return slices.Insert(b, point, '.')
}
