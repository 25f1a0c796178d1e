package numbers

import (
	"math/big"
	"math/bits"

	"obtype/runtime/object"
)

const mediumWords = 4

// medium is an int of a few words, as hashes and random generators use. Its
// arithmetic stays on the stack, and a result costs one allocation or none.
type medium struct {
	words    [mediumWords]uint
	negative bool
}

// load reports whether v, of KindInt, fits.
func (m *medium) load(v object.Value) bool {
	if !v.IsHeap() {
		n := v.Int()
		m.words[0], m.negative = uint(max(n, -n)), n < 0
		return true
	}
	n := &object.As[object.BigInt](v).N
	words := n.Bits()
	if len(words) > mediumWords {
		return false
	}
	for i, word := range words {
		m.words[i] = uint(word)
	}
	m.negative = n.Sign() < 0
	return true
}

func (m *medium) length() int {
	n := mediumWords
	for n > 0 && m.words[n-1] == 0 {
		n--
	}
	return n
}

func (m *medium) value(t *object.Thread) object.Value {
	w := &m.words
	words := [...]big.Word{big.Word(w[0]), big.Word(w[1]), big.Word(w[2]), big.Word(w[3])}
	return t.IntOfWords(words[:m.length()], m.negative)
}

// apply sets m to m op n. It reports false if that must be left to math/big.
func (m *medium) apply(op object.BinaryOp, n *medium) bool {
	switch op {
	case object.Add:
		return m.add(n)
	case object.Sub:
		n.negative = !n.negative
		return m.add(n)
	case object.Mul:
		return m.mul(n)
	case object.FloorDiv, object.Mod:
		if n.length() == 2 && !m.negative && !n.negative {
			return m.divideByTwoWords(op, n.words[1], n.words[0])
		}
		return n.length() == 1 && m.divide(op, n.words[0], n.negative)
	case object.LShift, object.RShift:
		return !m.negative && !n.negative && n.length() <= 1 && m.shift(op, n.words[0])
	case object.And, object.Or, object.Xor:
		return m.combine(op, n)
	}
	return false
}

func (m *medium) add(n *medium) bool {
	var carry uint
	if m.negative == n.negative {
		for i := range m.words {
			m.words[i], carry = bits.Add(m.words[i], n.words[i], carry)
		}
		return carry == 0
	}
	for i := range m.words {
		m.words[i], carry = bits.Sub(m.words[i], n.words[i], carry)
	}
	if carry != 0 {
		m.complement()
		m.negative = !m.negative
	}
	return true
}

// complement replaces the words with their two's complement.
func (m *medium) complement() {
	var borrow uint
	for i := range m.words {
		m.words[i], borrow = bits.Sub(0, m.words[i], borrow)
	}
}

func (m *medium) mul(n *medium) bool {
	left, right := m.length(), n.length()
	if left+right > mediumWords {
		return false
	}
	var product [mediumWords + 1]uint
	for i, x := range m.words[:left] {
		var carry uint
		for j, y := range n.words[:right] {
			hi, lo := bits.Mul(x, y)
			lo, first := bits.Add(lo, carry, 0)
			lo, second := bits.Add(lo, product[i+j], 0)
			product[i+j], carry = lo, hi+first+second
		}
		product[i+right] = carry
	}
	m.words, m.negative = [mediumWords]uint(product[:]), m.negative != n.negative
	return true
}

func (m *medium) divide(op object.BinaryOp, divisor uint, negative bool) bool {
	var remainder uint
	for i := m.length() - 1; i >= 0; i-- {
		m.words[i], remainder = bits.Div(remainder, m.words[i], divisor)
	}
	m.negative = m.negative != negative
	roundDown := m.negative && remainder != 0
	if op == object.FloorDiv {
		return !roundDown || m.add(&medium{words: [mediumWords]uint{1}, negative: true})
	}
	if roundDown {
		remainder = divisor - remainder
	}
	*m = medium{words: [mediumWords]uint{remainder}, negative: negative}
	return true
}

// divideByTwoWords is long division, with both numbers scaled so that the divisor's top bit is set.
func (m *medium) divideByTwoWords(op object.BinaryOp, high, low uint) bool {
	scale := uint(bits.LeadingZeros(high))
	scaled := func(upper, lower uint) uint { return upper<<scale | lower>>(bits.UintSize-scale) }
	high, low = scaled(high, low), low<<scale
	top, w := max(m.length(), 2)-1, m.words
	restHigh, restLow := scaled(0, w[top]), scaled(w[top], w[top-1])
	m.words = [mediumWords]uint{}
	for i := top - 1; i >= 0; i-- {
		next := w[i] << scale
		if i > 0 {
			next = scaled(w[i], w[i-1])
		}
		if restHigh == high {
			return false // the guess below would not fit a word
		}
		// The guess from the top words is too large by at most two.
		digit, left := bits.Div(restHigh, restLow, high)
		overHigh, overLow := bits.Mul(digit, low)
		var short uint
		restLow, short = bits.Sub(next, overLow, 0)
		for restHigh, short = bits.Sub(left, overHigh, short); short != 0; digit-- {
			var carry uint
			restLow, carry = bits.Add(restLow, low, 0)
			restHigh, carry = bits.Add(restHigh, high, carry)
			short -= carry
		}
		m.words[i] = digit
	}
	if op == object.Mod {
		m.words = [mediumWords]uint{restLow>>scale | restHigh<<(bits.UintSize-scale), restHigh >> scale}
	}
	return true
}

func (m *medium) shift(op object.BinaryOp, count uint) bool {
	whole, part := int(min(count/bits.UintSize, mediumWords)), count%bits.UintSize
	var shifted [mediumWords + 1]uint
	if op == object.RShift {
		copy(shifted[:], m.words[whole:])
		for i := range m.words {
			m.words[i] = shifted[i]>>part | shifted[i+1]<<(bits.UintSize-part)
		}
		return true
	}
	if m.length()+whole >= mediumWords {
		return false
	}
	copy(shifted[whole+1:], m.words[:])
	for i := range m.words {
		m.words[i] = shifted[i+1]<<part | shifted[i]>>(bits.UintSize-part)
	}
	return true
}

func (m *medium) combine(op object.BinaryOp, n *medium) bool {
	if op == object.And && m.negative != n.negative {
		// Masking a negative number keeps only the low words of its two's complement.
		if m.negative {
			m.complement()
		} else {
			n.complement()
		}
		m.negative = false
	} else if m.negative || n.negative {
		return false
	}
	for i, word := range n.words {
		switch op {
		case object.And:
			m.words[i] &= word
		case object.Or:
			m.words[i] |= word
		default:
			m.words[i] ^= word
		}
	}
	return true
}
