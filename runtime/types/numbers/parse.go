package numbers

import (
	"math"
	"strconv"
	"strings"

	"obtype/runtime/format"
	"obtype/runtime/numeric"
	"obtype/runtime/numeric/bigint"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

func trimSpace(s string) string {
	isSpace := func(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// numeral returns the text of a str or of a bytes-like object. The digits and
// spaces of other scripts in a str become ASCII's.
func numeral(t *object.Thread, v object.Value) (source string, ok bool) {
	if v.Kind() != object.KindStr {
		data, err := t.BytesLike(v)
		return string(data), err == nil
	}
	if v.Str().IsASCII() {
		return v.Str().S, true
	}
	return text.ASCIINumeral(v.Str().S), true
}

// dropUnderscores reports false unless each of them stands between two digits.
func dropUnderscores(s string, base int) (string, bool) {
	if strings.IndexByte(s, '_') < 0 {
		return s, true
	}
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || text.DigitValue(s[i-1]) >= base || text.DigitValue(s[i+1]) >= base) {
			return "", false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// cutBasePrefix removes a prefix that agrees with base, and settles a base of zero.
func cutBasePrefix(s string, base int) (string, int) {
	if len(s) >= 2 && s[0] == '0' {
		if at := strings.IndexByte("box", s[1]|0x20); at >= 0 {
			if named := [...]int{2, 8, 16}[at]; base == 0 || base == named {
				return strings.TrimPrefix(s[2:], "_"), named
			}
		}
	}
	if base == 0 {
		base = 10
	}
	return s, base
}

func parseInt(t *object.Thread, source string, wantedBase int, original object.Value) (object.Value, error) {
	s, negative := text.CutSign(trimSpace(source))
	s, base := cutBasePrefix(s, wantedBase)
	s, _ = dropUnderscores(s, base)
	digits, rest := text.CutDigits(s, base)
	if digits == "" || rest != "" {
		return object.Nil, invalidInt(t, source, wantedBase, original)
	}
	if len(digits) > format.MinMaxDigits && base&(base-1) != 0 {
		if limit := format.MaxDigits(t); limit > 0 && len(digits) > limit {
			return object.Nil, t.Errorf(object.ValueError, "Exceeds the limit (%d digits) for integer string conversion: "+
				"value has %d digits; use sys.set_int_max_str_digits() to increase the limit", limit, len(digits))
		}
	}
	if wantedBase == 0 && base == 10 && digits[0] == '0' && strings.Trim(digits, "0") != "" {
		return object.Nil, invalidInt(t, source, wantedBase, original)
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		if negative {
			n = -n
		}
		return t.Int64(n), nil
	}
	z, err := bigint.Parse(t, digits, base)
	if err == nil && negative {
		z.Neg(z)
	}
	return Boxed(t, z, err)
}

func invalidInt(t *object.Thread, source string, base int, original object.Value) error {
	const shown = 200
	if original.Kind() != object.KindStr {
		original = t.Bytes(source[:min(len(source), shown)])
	}
	repr, err := t.Repr(original)
	if err != nil {
		return err
	}
	return t.Errorf(object.ValueError, "invalid literal for int() with base %d: %s", base, repr.S[:repr.Offset(min(repr.Len(), shown))])
}

// scanSpecial reads an infinity or a NaN, with no sign, from the start of s.
func scanSpecial(s string) (x float64, rest string, ok bool) {
	for _, word := range [...]string{"infinity", "inf", "nan"} {
		if len(s) >= len(word) && strings.EqualFold(s[:len(word)], word) {
			if word == "nan" {
				return numeric.NaN(), s[len(word):], true
			}
			return math.Inf(1), s[len(word):], true
		}
	}
	return 0, s, false
}

// positional is a number with no sign, split at its point and its exponent.
type positional struct {
	whole, fraction string
	exponent        int
}

func scanPositional(s string, base int, exponentMark byte) (p positional, rest string, ok bool) {
	const farOutOfRange = 1 << 48
	if p.whole, rest = text.CutDigits(s, base); strings.HasPrefix(rest, ".") {
		p.fraction, rest = text.CutDigits(rest[1:], base)
	}
	if rest != "" && rest[0]|0x20 == exponentMark {
		unsigned, negative := text.CutSign(rest[1:])
		if digits, after := text.CutDigits(unsigned, 10); digits != "" {
			exponent, _ := strconv.Atoi(digits) // which clamps
			p.exponent, rest = min(exponent, farOutOfRange), after
			if negative {
				p.exponent = -p.exponent
			}
		}
	}
	return p, rest, p.whole != "" || p.fraction != ""
}

// normalized has all the digits after the point, and the first not zero, which
// is the only form that strconv reads rightly at any length.
func (p positional) normalized(prefix, exponentMark string, exponentPerDigit int) string {
	digits := strings.TrimLeft(p.whole+p.fraction, "0")
	return prefix + "0." + digits + exponentMark + strconv.Itoa(p.exponent+exponentPerDigit*(len(digits)-len(p.fraction)))
}

// scanFloat reads the longest float that starts s.
func scanFloat(s string) (x float64, rest string, ok bool) {
	const plainLength = 100
	unsigned, negative := text.CutSign(s)
	p, rest, ok := scanPositional(unsigned, 10, 'e')
	if ok {
		written := unsigned[:len(unsigned)-len(rest)]
		if len(written) > plainLength {
			written = p.normalized("", "e", 1)
		}
		x, _ = strconv.ParseFloat(written, 64) // an overflow gives infinity
	} else if x, rest, ok = scanSpecial(unsigned); !ok {
		return 0, s, false
	}
	if negative {
		x = -x
	}
	return x, rest, true
}

func parseFloat(t *object.Thread, source string, original object.Value) (object.Value, error) {
	s, _ := dropUnderscores(trimSpace(source), 10)
	if x, rest, ok := scanFloat(s); ok && rest == "" {
		return t.Float(x), nil
	}
	return object.Nil, notConverted(t, "float", original)
}

func notConverted(t *object.Thread, to string, original object.Value) error {
	repr, err := t.Repr(original)
	if err != nil {
		return err
	}
	return t.Errorf(object.ValueError, "could not convert string to %s: %s", to, repr.S)
}

func parseHexFloat(t *object.Thread, source string) (float64, error) {
	s, negative := text.CutSign(trimSpace(source))
	x, rest, ok := scanSpecial(s)
	if !ok {
		if len(s) >= 2 && strings.EqualFold(s[:2], "0x") {
			s = s[2:]
		}
		var p positional
		if p, rest, ok = scanPositional(s, 16, 'p'); ok {
			if x, _ = strconv.ParseFloat(p.normalized("0x", "p", 4), 64); math.IsInf(x, 0) {
				return 0, t.Errorf(object.OverflowError, "hexadecimal value too large to represent as a float")
			}
		}
	}
	if !ok || rest != "" {
		return 0, t.Errorf(object.ValueError, "invalid hexadecimal floating-point string")
	}
	if negative {
		x = -x
	}
	return x, nil
}

// scanImaginary reads the whole of s as a number, or just a sign, before a j.
func scanImaginary(s string) (float64, bool) {
	x, rest, ok := scanFloat(s)
	if !ok {
		var negative bool
		x = 1
		if rest, negative = text.CutSign(s); negative {
			x = -1
		}
	}
	return x, rest == "j" || rest == "J"
}

func parseComplex(t *object.Thread, original object.Value) (complex128, error) {
	source, _ := numeral(t, original)
	s, ok := dropUnderscores(trimSpace(source), 10)
	if !ok {
		return 0, notConverted(t, "complex", original)
	}
	if len(s) >= 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s = trimSpace(s[1 : len(s)-1])
	}
	if y, ok := scanImaginary(s); ok {
		return complex(0, y), nil
	}
	if x, rest, ok := scanFloat(s); ok {
		if rest == "" {
			return complex(x, 0), nil
		}
		if y, ok := scanImaginary(rest); ok && (rest[0] == '+' || rest[0] == '-') {
			return complex(x, y), nil
		}
	}
	return 0, t.Errorf(object.ValueError, "complex() arg is a malformed string")
}
