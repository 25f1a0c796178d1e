package format

import (
	"bytes"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"obtype/runtime/numeric/bigint"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// The default limit on the digits of an int as text, and the lowest that may be set.
const (
	DefaultMaxDigits = 4300
	MinMaxDigits     = 640
)

type digitLimit struct {
	changed bool
	digits  int
}

// MaxDigits is sys.get_int_max_str_digits(); zero means no limit.
func MaxDigits(t *object.Thread) int {
	if limit := object.State[digitLimit](t); limit.changed {
		return limit.digits
	}
	return DefaultMaxDigits
}

// SetMaxDigits changes MaxDigits.
func SetMaxDigits(t *object.Thread, digits int) {
	*object.State[digitLimit](t) = digitLimit{true, digits}
}

// AppendDigits appends the magnitude of any value of KindInt in base 2, 8, 10
// or 16, in lower case. Base 10 obeys MaxDigits.
func AppendDigits(t *object.Thread, b []byte, v object.Value, base int) ([]byte, error) {
	if n, fits := v.Small(); fits {
		return strconv.AppendUint(b, uint64(max(n, -n)), base), nil // the least int is its own negation
	}
	if words := v.Big().Bits(); base == 10 && len(words) <= object.MaxCopiedWords { // fewer than MinMaxDigits
		return appendWords(b, words), nil
	}
	limit := 0
	if base == 10 {
		limit = MaxDigits(t)
	}
	// No decimal digit holds four bits.
	if limit == 0 || v.Big().BitLen()/4 <= limit {
		digits, err := bigint.AppendDigits(t, nil, v.Big(), base)
		if limit == 0 || len(digits) <= limit {
			return append(b, digits...), err
		}
	}
	return nil, t.Errorf(object.ValueError, "Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", limit)
}

// Int is int.__format__.
func Int(t *object.Thread, v object.Value, source string) (object.Value, error) {
	if source == "" {
		return plain(t, v)
	}
	var s spec
	err := s.parse(t, v, source, 'd', '>')
	switch {
	case err != nil:
		return object.Nil, err
	case s.verbIsAmong("eEfFgG%"):
		x, err := t.ToFloat(v)
		if err != nil {
			return object.Nil, err
		}
		return s.float(t, x)
	case !s.verbIsAmong("dbcoxXn"):
		return s.unknownVerb(t, v)
	case s.precision >= 0:
		return refuse(t, "Precision not allowed in integer format specifier")
	case s.noNegativeZero:
		return refuse(t, "Negative zero coercion (z) not allowed in integer format specifier")
	case s.verb == 'c':
		return s.character(t, v)
	}
	base, groupSize := 10, 4
	switch s.verb {
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	default:
		groupSize = 3
	}
	digits, err := AppendDigits(t, make([]byte, 0, 64), v, base)
	if err != nil {
		return object.Nil, err
	}
	if s.verb == 'X' {
		digits = bytes.ToUpper(digits)
	}
	n, _ := v.Small()
	lead := appendSign(make([]byte, 0, 64), s.sign, n < 0)
	if s.alternate && base != 10 {
		lead = append(lead, '0', byte(s.verb))
	}
	return s.layOut(t, lead, digits, nil, groupSize)
}

func (s *spec) character(t *object.Thread, v object.Value) (object.Value, error) {
	n, fits := v.Small()
	switch {
	case s.sign != 0:
		return refuse(t, "Sign not allowed with integer format specifier 'c'")
	case s.alternate:
		return refuse(t, "Alternate form (#) not allowed with integer format specifier 'c'")
	case !fits:
		return object.Nil, t.Errorf(object.OverflowError, "Python int too large to convert to C long")
	case n < 0 || n > text.MaxRune:
		return object.Nil, t.Errorf(object.OverflowError, "%%c arg not in range(0x110000)")
	}
	return pad(t, s, text.Append(nil, rune(n)), 1, 0)
}

// SmallInt is str(n).
func SmallInt(t *object.Thread, n int) object.Value {
	size, minus := uint64(max(n, -n)), object.Bool(n < 0).Int()
	digits := bits.Len64(size) * 1233 >> 12 // log10(2), which can fall short by one
	if size >= powersOfTen[digits] || size == 0 {
		digits++
	}
	return t.BuildStr(minus+digits, minus+digits, func(out []byte) {
		out[0] = '-'
		writeDigits(out[minus:], size)
	})
}

// appendWords appends the decimal digits of a few words, with none of the allocations of math/big.
func appendWords(b []byte, number []big.Word) []byte {
	const chunk, chunkDigits = 1e19, 19
	var words [object.MaxCopiedWords]big.Word
	var chunks [object.MaxCopiedWords + 1]uint64
	count := 0
	for rest := words[:copy(words[:], number)]; len(rest) > 0; count++ {
		var quotient uint64
		for i := len(rest) - 1; i >= 0; i-- {
			quotient, chunks[count] = bits.Div64(chunks[count], uint64(rest[i]), chunk)
			rest[i] = big.Word(quotient)
		}
		if rest[len(rest)-1] == 0 {
			rest = rest[:len(rest)-1]
		}
	}
	b = strconv.AppendUint(b, chunks[count-1], 10)
	for i := count - 2; i >= 0; i-- {
		b = AppendPadded(b, chunks[i], chunkDigits)
	}
	return b
}

// AppendPadded appends the last so many decimal digits of n, at most 19, with zeros in front.
func AppendPadded(b []byte, n uint64, digits int) []byte {
	b = slices.Grow(b, digits)[:len(b)+digits]
	writeDigits(b[len(b)-digits:], n)
	return b
}

// writeDigits fills room with the last decimal digits of n.
func writeDigits(room []byte, n uint64) {
	for ; len(room) >= 2; room, n = room[:len(room)-2], n/100 {
		pair := uint32(n % 100)
		room[len(room)-2], room[len(room)-1] = '0'+byte(pair/10), '0'+byte(pair%10)
	}
	if len(room) == 1 {
		room[0] = '0' + byte(n%10)
	}
}
