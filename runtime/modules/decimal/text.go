package decimal

import (
	"obtype/runtime/codec"
	"obtype/runtime/format"
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
)

func (k *calculation) exponentMark() byte {
	if k.context.capitals {
		return 'E'
	}
	return 'e'
}

func (k *calculation) appendText(b []byte, n number, notation decimals.Notation) []byte {
	return k.AppendMagnitude(format.AppendSign(b, 0, n.IsNegative()), n, notation, k.exponentMark())
}

func (s *state) writer(opening, closing string) object.UnaryFunc {
	return func(t *object.Thread, self object.Value) (object.Value, error) {
		k, err := s.beginIn(t, object.Nil)
		if err != nil {
			return object.Nil, err
		}
		written := k.appendText(append(k.textRoom[:0], opening...), numberOf(self), decimals.Scientific)
		return k.end(t.CopyStr(append(written, closing...)))
	}
}

func (s *state) format(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	switch override := args.Opt(1); {
	case args[0].Kind() != object.KindStr:
		return object.Nil, t.Errorf(object.TypeError, "format arg must be str")
	case override.Kind() == object.KindDict:
		return object.Nil, t.Unsupported("the undocumented second argument of Decimal.__format__")
	case !override.IsNil():
		return object.Nil, t.Errorf(object.TypeError, "optional argument must be a dict")
	case !args[0].Str().IsASCII():
		if _, err := codec.Encode(t, args[0].Str(), "utf-8", "strict"); err != nil {
			return object.Nil, err
		}
	}
	k, err := s.beginIn(t, object.Nil)
	if err != nil {
		return object.Nil, err
	}
	var spec format.DecimalSpec
	if !spec.Read(t, self, args[0].Str().S) {
		return k.formatByLibrary(numberOf(self), args[0])
	}
	n := numberOf(self)
	sign := spec.AppendSign(k.textRoom[:0], n.IsNegative())
	verb, precision := spec.Notation()
	if max(precision, spec.Width()) > decimals.MaxPrecision {
		return object.Nil, t.Errorf(object.ValueError, "format specification exceeds internal limits of _decimal")
	}
	written, err := spec.LayOut(t, k.appendFormatted(sign, n, verb, precision), len(sign), n.IsFinite())
	if err != nil {
		return object.Nil, err
	}
	return k.end(t.CopyStr(written))
}

func (k *calculation) appendFormatted(b []byte, n number, verb byte, precision int) []byte {
	mark, notation := k.exponentMark(), decimals.Scientific
	if verb != 0 {
		mark = 'E' | verb&('a'-'A')
	}
	rounds := precision >= 0 && n.IsFinite()
	switch verb {
	case '%':
		return append(k.appendFormatted(b, n.WithExponent(n.Exponent()+2), 'f', precision), '%')
	case 'f', 'F':
		if notation = decimals.Positional; rounds {
			n = k.Rescale(n, -precision)
		}
	case 'e', 'E':
		if notation = decimals.Exponential; rounds && n.IsZero() {
			return k.appendZeroWithExponent(b, n, precision, mark)
		} else if rounds {
			n = k.WithDigits(n, precision+1)
		}
	default:
		if rounds && n.Digits() > max(precision, 1) {
			n = k.WithDigits(n, max(precision, 1))
		}
	}
	return k.AppendMagnitude(b, n, notation, mark)
}

// appendZeroWithExponent gives a zero places, and raises its exponent by as many.
func (k *calculation) appendZeroWithExponent(b []byte, zero number, places int, mark byte) []byte {
	b = k.AppendMagnitude(b, decimals.Zero(-places), decimals.Positional, mark)
	exponent := k.AppendMagnitude(nil, decimals.Zero(zero.Exponent()+places), decimals.Exponential, mark)
	return append(b, exponent[len("0"):]...)
}

// formatByLibrary leaves the rarer specifications, such as those with z or #, to the pure version, as CPython does.
func (k *calculation) formatByLibrary(n number, specifier object.Value) (object.Value, error) {
	t := k.t
	pure, err := t.ImportFrom("_pydecimal", "Decimal")
	if err == nil {
		pure, err = t.Call(pure, t.CopyStr(k.appendText(nil, n, decimals.Scientific)))
	}
	if err == nil {
		pure, err = t.CallMethod(pure, "__format__", specifier, k.context.Value())
	}
	if t.Matches(err, object.ValueError) {
		return object.Nil, t.Errorf(object.ValueError, "invalid format string")
	}
	return pure, err
}
