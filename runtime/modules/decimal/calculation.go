package decimal

import (
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
)

type number = decimals.Number

// calculation is one operation under way. A signal's handler or another thread may start a second meanwhile.
type calculation struct {
	decimals.Calculator
	t        *object.Thread
	state    *state
	context  *context // nil for an operation that needs none
	textRoom [128]byte
}

func (s *state) begin(t *object.Thread) *calculation {
	k := s.spare
	if s.spare = nil; k == nil {
		k = &calculation{state: s}
	}
	k.t, k.Host, k.context, k.Raised, k.Err = t, t, nil, 0, nil
	return k
}

// beginIn takes an optional argument for the context.
func (s *state) beginIn(t *object.Thread, given object.Value) (*calculation, error) {
	c, err := s.contextOr(t, given)
	if err != nil {
		return nil, err
	}
	k := s.begin(t)
	k.context, k.Context = c, c.Context
	return k, nil
}

// report sets the context's flags, and raises for its traps.
func (k *calculation) report() (err error) {
	raised := k.Raised
	if k.Raised = 0; k.Err != nil || raised == 0 {
		return k.Err
	} else if k.context == nil {
		if k.context, err = k.state.current(k.t); err != nil {
			return err
		}
	}
	if k.context.flags |= raised; raised&k.context.traps != 0 {
		return k.state.raise(k.t, raised&k.context.traps)
	}
	return nil
}

// end finishes the calculation with a result.
func (k *calculation) end(result object.Value) (object.Value, error) {
	err := k.report()
	k.state.spare = k
	return object.OrError(result, err)
}

func (k *calculation) endWith(n number) (object.Value, error) {
	return k.end(newDecimal(k.t, k.t.Type(decimalType), n))
}

func isOperand(t *object.Thread, v object.Value) bool {
	return isDecimal(t, v) || v.Kind() == object.KindInt
}

// operand converts a Decimal or an int.
func (k *calculation) operand(v object.Value) number {
	switch {
	case !v.IsHeap():
		return decimals.FromInt(v.Int())
	case v.Kind() == object.KindInt:
		return k.FromBig(v.Big())
	}
	return numberOf(v)
}

func cannotConvert(t *object.Thread, v object.Value) error {
	return t.Errorf(object.TypeError, "conversion from %s to Decimal is not supported", t.TypeName(v))
}

// overrideRounding takes an optional argument.
func (k *calculation) overrideRounding(given object.Value) (err error) {
	if !given.IsNilOrNone() {
		k.Rounding, err = roundingOf(k.t, given)
	}
	return err
}

// apply does an operation, on operands that are still to be checked.
func (k *calculation) apply(op action, operands ...object.Value) (object.Value, error) {
	var numbers [3]number
	for i, v := range operands {
		if !isOperand(k.t, v) {
			return object.Nil, cannotConvert(k.t, v)
		}
		numbers[i] = k.operand(v)
	}
	return op(k, numbers)
}
