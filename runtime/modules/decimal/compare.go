package decimal

import (
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
	"obtype/runtime/types/numbers"
)

func (s *state) compare(t *object.Thread, self, other object.Value, op object.CompareOp) (_ object.Value, err error) {
	var b number
	k, a := s.begin(t), numberOf(self)
	switch kind := other.Kind(); {
	case isOperand(t, other):
		b = k.operand(other)
	case kind == object.KindFloat:
		b, err = k.comparedFloat(other.Real(), op)
	case kind == object.KindComplex:
		z := object.As[object.Complex](other).C
		if !op.IsEquality() || imag(z) != 0 {
			return k.end(object.NotImplemented)
		}
		b, err = k.comparedFloat(real(z), op)
	default:
		if isRational, err := t.IsInstance(other, s.rational); err != nil {
			return object.Nil, err
		} else if !isRational {
			return k.end(object.NotImplemented)
		}
		a, b, err = k.crossMultiply(a, other)
	}
	if err != nil {
		return object.Nil, err
	} else if !a.IsNaN() && !b.IsNaN() {
		return k.end(object.Bool(op.Holds(k.Order(a, b))))
	} else if !op.IsEquality() || a.Form() == decimals.SignallingNaN || b.Form() == decimals.SignallingNaN {
		k.Raised |= decimals.InvalidOperation
	}
	return k.end(object.Bool(op == object.Ne))
}

// comparedFloat signals FloatOperation, which a test of equality only flags.
func (k *calculation) comparedFloat(x float64, op object.CompareOp) (_ number, err error) {
	if !op.IsEquality() {
		k.Raised |= decimals.FloatOperation
		err = k.report()
	} else if k.context, err = k.state.current(k.t); err == nil {
		k.context.flags |= decimals.FloatOperation
	}
	return k.FromFloat(x), err
}

// crossMultiply returns two numbers that compare as n and a fraction do.
func (k *calculation) crossMultiply(n number, fraction object.Value) (a, b number, _ error) {
	var terms [2]number
	for i, name := range [...]string{"numerator", "denominator"} {
		term, err := k.t.GetAttrString(fraction, name)
		if err != nil {
			return a, b, err
		} else if term.Kind() != object.KindInt {
			return a, b, k.t.Errorf(object.TypeError, "argument must be an integer")
		} else if terms[i] = k.operand(term); !n.IsFinite() {
			return n, terms[0], nil
		}
	}
	return k.MultiplyExactly(n, terms[1]), terms[0], nil
}

// hash agrees with that of an equal int, float or Fraction.
func hash(t *object.Thread, self object.Value) (int64, error) {
	d := object.As[decimal](self)
	switch n := d.number; {
	case d.hash != 0:
	case n.Form() == decimals.SignallingNaN:
		return 0, t.Errorf(object.TypeError, "Cannot hash a signaling NaN value")
	case !n.IsFinite():
		d.hash = numbers.HashFloat(new(calculator).Float(n), self)
	case n.IsNegative():
		d.hash = object.HashInt(-int(n.Residue(object.HashModulus)))
	default:
		d.hash = int64(n.Residue(object.HashModulus))
	}
	return d.hash, nil
}
