package format

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"obtype/runtime/object"
)

// AppendMagnitude appends |x| as the verb e, f or g, or its capital, writes it.
// The caller has checked that so many digits may be allocated.
func AppendMagnitude(b []byte, x float64, verb byte, precision int, alternate bool) []byte {
	return notation{verb: verb, precision: precision, alternate: alternate}.append(b, x)
}

// AppendFloat appends repr(x).
func AppendFloat(b []byte, x float64) []byte {
	return notation{verb: 'g', precision: -1, pointZero: true}.append(AppendSign(b, 0, x < 0 || x == 0 && math.Signbit(x)), x)
}

// notation is a way to write a float. With the verb g, a negative precision
// asks for the fewest digits that identify it.
type notation struct {
	verb      byte
	precision int
	alternate bool
	// pointZero makes a whole number end in ".0".
	pointZero bool
}

func (n notation) append(b []byte, x float64) []byte {
	start, verb := len(b), n.verb|0x20
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		b = append(b, "nan"...)
	case math.IsInf(x, 0):
		b = append(b, "inf"...)
	default:
		if verb == 'g' {
			b = n.appendGeneral(b, x)
		} else if scaled, fits := scale(x, n.precision); verb == 'f' && fits {
			b = appendScaled(b, scaled, n.precision)
		} else {
			b = strconv.AppendFloat(b, x, verb, n.precision, 64)
		}
		if (n.alternate || n.pointZero) && bytes.IndexByte(b[start:], '.') < 0 {
			switch end := start + leadingDigits(b[start:]); {
			case n.pointZero && end == len(b):
				b = append(b, ".0"...)
			case n.alternate:
				b = slices.Insert(b, end, '.')
			}
		}
	}
	if n.verb != verb {
		Capitalize(b[start:])
	}
	return b
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// scale returns x * 10**places, exactly rounded with ties to even, if a product of two words can tell.
func scale(x float64, places int) (scaled uint64, fits bool) {
	const fractionBits, bias = 52, 1023
	word := math.Float64bits(x)
	shift := bias + fractionBits - word>>fractionBits // x is the mantissa over 2**shift
	if uint(places) >= uint(len(powersOfTen)) || shift-1 >= 63 {
		return 0, word == 0 && uint(places) < uint(len(powersOfTen))
	}
	high, low := bits.Mul64(word&(1<<fractionBits-1)|1<<fractionBits, powersOfTen[places])
	scaled = high<<(64-shift) | low>>shift
	if dropped := low << (64 - shift); dropped|scaled&1 > 1<<63 {
		scaled++
	}
	return scaled, high>>(shift-1) == 0
}

func appendScaled(b []byte, scaled uint64, places int) []byte {
	if b = AppendUint(b, scaled/powersOfTen[places]); places == 0 {
		return b
	}
	return AppendPadded(append(b, '.'), scaled, places)
}

func (n notation) appendGeneral(b []byte, x float64) []byte {
	if n.precision < 0 {
		if x >= 1e16 || x < 1e-4 && x != 0 {
			return strconv.AppendFloat(b, x, 'e', -1, 64)
		}
		return strconv.AppendFloat(b, x, 'f', -1, 64)
	}
	start, significant := len(b), max(n.precision, 1)
	b = strconv.AppendFloat(b, x, 'e', significant-1, 64)
	end := bytes.LastIndexByte(b, 'e')
	exponent, _ := strconv.Atoi(string(b[end+1:]))
	if exponent >= -4 && exponent < significant && (!n.pointZero || exponent < significant-1) {
		b = strconv.AppendFloat(b[:start], x, 'f', significant-1-exponent, 64)
		end = len(b)
	}
	if n.alternate || bytes.IndexByte(b[start:end], '.') < 0 {
		return b
	}
	kept := bytes.TrimSuffix(bytes.TrimRight(b[:end], "0"), []byte("."))
	return append(kept, b[end:]...)
}

func leadingDigits(b []byte) (n int) {
	for n < len(b) && b[n] >= '0' && b[n] <= '9' {
		n++
	}
	return n
}

func (s *Spec) notation(t *object.Thread) (notation, error) {
	n := notation{verb: byte(s.verb), precision: s.precision, alternate: s.alternate}
	if s.precision > math.MaxInt32 {
		return n, t.Errorf(object.ValueError, "precision too big")
	}
	switch s.verb {
	case 0, 'n':
		n.verb = 'g'
	case '%':
		n.verb = 'f'
	}
	if s.precision < 0 && s.verb != 0 {
		n.precision = 6
	}
	return n, t.CheckSize(max(n.precision, 0), 1)
}

// appendSigned appends x, and also returns where its digits start.
func (s *Spec) appendSigned(b []byte, n notation, x float64, sign byte) (_ []byte, digits int) {
	negative := math.Signbit(x) && !math.IsNaN(x)
	if negative && s.noNegativeZero {
		negative = x != 0 && bytes.ContainsAny(n.append(nil, x), "123456789iI")
	}
	b = AppendSign(b, sign, negative)
	return n.append(b, x), len(b)
}

func (s *Spec) appendFloat(t *object.Thread, b []byte, x float64) ([]byte, error) {
	n, err := s.notation(t)
	if err != nil {
		return nil, err
	}
	if n.pointZero = s.verb == 0; s.verb == '%' {
		x *= 100
	}
	start := len(b)
	b, digits := s.appendSigned(b, n, x, s.sign)
	if s.verb == '%' {
		b = append(b, '%')
	}
	return s.layOutReal(t, b, start, digits)
}

func (s *Spec) layOutReal(t *object.Thread, b []byte, start, digits int) ([]byte, error) {
	if s.grouping == 0 {
		return s.pad(t, b, start, digits, len(b)-start)
	}
	return s.layOut(t, b, start, digits, digits+leadingDigits(b[digits:]), 3)
}

func (s *Spec) appendComplex(t *object.Thread, b []byte, z complex128) ([]byte, error) {
	n, err := s.notation(t)
	switch {
	case err != nil:
		return nil, err
	case s.fill == '0':
		return refuse(t, "Zero padding is not allowed in complex format specifier")
	case s.align == '=':
		return refuse(t, "'=' alignment flag is not allowed in complex format specifier")
	}
	appendPart := func(b []byte, x float64, sign byte) []byte {
		b, digits := s.appendSigned(b, n, x, sign)
		return group(b, digits, digits+leadingDigits(b[digits:]), s.grouping, 3, 0)
	}
	var body []byte
	switch {
	case s.verb != 0:
		body = append(appendPart(appendPart(nil, real(z), s.sign), imag(z), '+'), 'j')
	case math.Float64bits(real(z)) == 0:
		body = append(appendPart(nil, imag(z), s.sign), 'j')
	default:
		body = append(appendPart(appendPart([]byte{'('}, real(z), s.sign), imag(z), '+'), "j)"...)
	}
	return s.pad(t, append(b, body...), len(b), len(b), len(body))
}
