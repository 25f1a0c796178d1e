package vm

import (
	"obtype/runtime/object"
	"obtype/runtime/types/sets"
)

// compare has the comparison in arg, above the outcome that counts.
func compare(t *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	op, ordering := object.CompareOp(in.arg>>1), object.Ordering(0)
	if x.IsHeap() && x.Header().Exact() == object.KindOther {
		if method := t.ComparisonMethod(op, x, y); method != nil {
			return in.startSpecial(t, f, method, pick[uint8](in.target == nil, toOperator, toTest))
		}
	}
	switch {
	case t.Observer() != nil:
	case op.IsEquality():
		ordering = t.PlainEquality(x, y)
	default:
		ordering = object.PlainOrder(x, y)
	}
	if ordering != 0 {
		switch {
		case !x.IsHeap():
			in.adapt(pick(in.target == nil, opCompare, opJumpOnCompare))
		case x.IsExactStr() && op.IsEquality():
			in.adapt(opEqualStrs)
		}
		return in.decide(registersOf(f), in.counts(ordering)), nil
	}
	result, err := t.Compare(op, x, y)
	if in.target == nil || err != nil {
		return in.finish(f, result, err)
	}
	return in.jumpOnComparison(t, result)
}

func (in *instr) jumpOnComparison(t *thread, result value) (*instr, error) {
	holds, err := t.Truth(result)
	return in.jumpIf(holds == (in.arg&1 != 0), err)
}

// The other tests have in sub the outcome that counts.

func is(_ *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	return in.decided(f, x.Is(y) == (in.sub != 0), nil)
}

// contains is "b in c".
func contains(t *thread, f *frame, in *instr) (_ *instr, err error) {
	item, container := in.operands(f)
	found := false
	switch {
	case !container.IsHeap() || t.Observer() != nil:
		found, err = t.Contains(container, item)
	case container.Header().Exact() == object.KindDict:
		var at int
		at, _, err = container.Dict().Locate(t, item)
		found = at >= 0
	case container.Header().Exact()-object.KindSet <= 1:
		found, err = sets.Has(t, container, item)
	case container.Header().Type().Slots.Contains != nil:
		found, err = container.Header().Type().Slots.Contains(t, container, item)
	default:
		found, err = t.Contains(container, item)
	}
	return in.decided(f, found == (in.sub != 0), err)
}

func truth(t *thread, f *frame, in *instr) (*instr, error) {
	holds, err := t.Truth(*registersOf(f).at(in.b))
	return in.decided(f, holds == (in.sub != 0), err)
}
