package decimal

import (
	"math/big"

	"obtype/runtime/numeric/bigint"
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func requireFinite(t *object.Thread, n number, target string) error {
	switch {
	case n.IsNaN():
		return t.Errorf(object.ValueError, "cannot convert NaN to %s", target)
	case n.Form() == decimals.Infinite:
		return t.Errorf(object.OverflowError, "cannot convert Infinity to %s", target)
	}
	return nil
}

func (s *state) toInt(rounding decimals.Rounding) object.UnaryFunc {
	return func(t *object.Thread, self object.Value) (object.Value, error) {
		if err := requireFinite(t, numberOf(self), "integer"); err != nil {
			return object.Nil, err
		}
		k := s.begin(t)
		k.Rounding = rounding
		whole := k.Rescale(numberOf(self), 0)
		if small, fits := whole.SmallInt(); fits {
			return k.end(t.Int(small))
		}
		return k.end(signedInt(t, whole.Coefficient(), whole.IsNegative()))
	}
}

func signedInt(t *object.Thread, magnitude *big.Int, negative bool) object.Value {
	if negative {
		magnitude = new(big.Int).Neg(magnitude)
	}
	return t.BigInt(magnitude)
}

func (s *state) round(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if len(args) == 0 {
		return s.toInt(decimals.HalfEven)(t, self)
	} else if args[0].Kind() != object.KindInt {
		return object.Nil, t.Errorf(object.TypeError, "optional arg must be an integer")
	}
	places, err := container.StateInt(t, args[0])
	if err != nil {
		return object.Nil, err
	}
	k, err := s.beginIn(t, object.Nil)
	if err != nil {
		return object.Nil, err
	}
	return k.endWith(k.Quantize(numberOf(self), decimals.Zero(-places)))
}

func (s *state) toFloat(t *object.Thread, self object.Value) (object.Value, error) {
	if numberOf(self).Form() == decimals.SignallingNaN {
		return object.Nil, t.Errorf(object.ValueError, "cannot convert signaling NaN to float")
	}
	k := s.begin(t)
	return k.end(t.Float(k.Float(numberOf(self))))
}

func (s *state) toComplex(t *object.Thread, self object.Value) (object.Value, error) {
	x, err := s.toFloat(t, self)
	return object.OrError(t.Complex(complex(x.Float(), 0)), err)
}

func (s *state) toTuple(t *object.Thread, self object.Value) (object.Value, error) {
	k, n := s.begin(t), numberOf(self)
	written := k.AppendDigits(nil, n)
	digits := make([]object.Value, len(written))
	for i, digit := range written {
		digits[i] = t.Int(int(digit - '0'))
	}
	exponent := t.Int(n.Exponent())
	if !n.IsFinite() {
		exponent = t.Str([...]string{decimals.Infinite: "F", decimals.QuietNaN: "n", decimals.SignallingNaN: "N"}[n.Form()])
	}
	row, err := k.end(t.Tuple(digits...))
	if err != nil {
		return object.Nil, err
	}
	return t.Call(s.tuple, t.Int(object.Bool(n.IsNegative()).Int()), row, exponent)
}

func (s *state) toRatio(t *object.Thread, self object.Value) (object.Value, error) {
	k, n := s.begin(t), numberOf(self)
	if err := requireFinite(t, n, "integer ratio"); err != nil {
		return object.Nil, err
	} else if n.IsZero() {
		n = number{}
	}
	lowest := min(n.Exponent(), 0)
	terms := [...]*big.Int{k.Rescale(n, lowest).Coefficient(), k.Rescale(decimals.FromInt(1), lowest).Coefficient()}
	if _, err := k.end(object.None); err != nil {
		return object.Nil, err
	}
	common, err := bigint.GCD(t, nil, terms[0], terms[1])
	for i := 0; i < len(terms) && err == nil; i++ {
		terms[i], _, err = bigint.DivMod(t, terms[i], common)
	}
	if err != nil {
		return object.Nil, err
	}
	return t.Tuple(signedInt(t, terms[0], n.IsNegative()), t.BigInt(terms[1])), nil
}
