package decimal

import (
	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// needsExponent reports whether str shows one, which is left to the library.
func needsExponent(digits string, exponent int) bool {
	const mostLeadingZeros = 5
	return exponent > 0 || len(digits)+exponent < -mostLeadingZeros
}

func appendWithPoint(out, digits []byte, places int) []byte {
	switch whole := len(digits) - places; {
	case places == 0:
		return append(out, digits...)
	case whole <= 0:
		return append(append(append(out, "0."...), zeros[:-whole]...), digits...)
	default:
		return append(append(append(out, digits[:whole]...), '.'), digits[whole:]...)
	}
}

func write(l *library, t *object.Thread, self object.Value, args []object.Value, _ *object.Tuple) object.Value {
	negative, digits, exponent, ok := l.parts(self)
	if !ok || len(args) > 0 || needsExponent(digits, exponent) {
		return object.Nil
	}
	out := make([]byte, 0, 2*mostDigits)
	if negative {
		out = append(out, '-')
	}
	return t.CopyStr(appendWithPoint(out, text.ViewBytes(digits), -exponent))
}

func layOut(l *library, t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) object.Value {
	negative, given, exponent, ok := l.parts(self)
	if !ok || len(args) != 1 || keywords != nil || !args[0].IsExactStr() || needsExponent(given, exponent) {
		return object.Nil
	}
	return format.Fixed(t, self, args[0].Str().S, negative, func(places int) []byte {
		if places < 0 {
			return appendWithPoint(nil, text.ViewBytes(given), -exponent)
		}
		c, ok := l.currentContext(t)
		if !ok || places > mostDigits || -exponent > mostDigits {
			return nil
		}
		digits, _, _ := c.rounding.rescale(nil, given, exponent+places, negative)
		return appendWithPoint(nil, digits, places)
	})
}
