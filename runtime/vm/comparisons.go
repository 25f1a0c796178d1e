package vm

import "obtype/runtime/object"

// compareOperands gives the outcome of b op c, or else Nil and the instruction that starts to work it out.
func (in *instr) compareOperands(t *thread, f *frame, op object.CompareOp, caller uint8) (value, *instr, error) {
	x, y := in.operands(f)
	switch {
	case t.Observer() != nil:
	case x.IsHeap() && x.Header().Exact() == object.KindOther:
		if method := t.ComparisonMethod(op, x, y); method != nil {
			entry, err := startFunction(t, method, caller, 2, x, y, object.Nil)
			return object.Nil, entry, err
		}
	case op.IsEquality() && x.Exact() == object.KindStr && y.Exact() == object.KindStr:
		return object.Bool((x.Str().S == y.Str().S) == (op == object.Eq)), nil, nil
	default:
		if ordering := object.PlainOrder(x, y); ordering != 0 {
			return object.Bool(op.Orderings()&ordering != 0), nil, nil
		}
	}
	result, err := t.Compare(op, x, y)
	return result, nil, err
}

func compare(t *thread, f *frame, in *instr) (*instr, error) {
	result, entry, err := in.compareOperands(t, f, object.CompareOp(in.sub), toOperator)
	if entry != nil {
		return entry, nil
	}
	return in.finish(f, result, err)
}

// jumpIfCompare has the comparison in arg, above the outcome that jumps.
func jumpIfCompare(t *thread, f *frame, in *instr) (*instr, error) {
	result, entry, err := in.compareOperands(t, f, object.CompareOp(in.arg>>1), toTest)
	switch {
	case entry != nil:
		return entry, nil
	case result.IsBool():
		return in.jumpIf(result.IsTrue() == (in.arg&1 != 0), err)
	}
	return in.jumpOnComparison(t, result, err)
}

func (in *instr) jumpOnComparison(t *thread, result value, err error) (*instr, error) {
	truth := false
	if err == nil {
		truth, err = t.Truth(result)
	}
	return in.jumpIf(truth == (in.arg&1 != 0), err)
}

func is(_ *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	return in.finish(f, object.Bool(x.Is(y) == (in.sub != 0)), nil)
}

func jumpIfIs(_ *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	return in.jumpIf(x.Is(y) == (in.sub != 0), nil)
}

// isMember is "b in c".
func (in *instr) isMember(t *thread, f *frame) (bool, error) {
	item, container := in.operands(f)
	if container.IsHeap() && t.Observer() == nil {
		if contains := container.Header().Type().Slots.Contains; contains != nil {
			return contains(t, container, item)
		}
	}
	return t.Contains(container, item)
}

func contains(t *thread, f *frame, in *instr) (*instr, error) {
	found, err := in.isMember(t, f)
	return in.finish(f, object.Bool(found == (in.sub != 0)), err)
}

func jumpIfContains(t *thread, f *frame, in *instr) (*instr, error) {
	found, err := in.isMember(t, f)
	return in.jumpIf(found == (in.sub != 0), err)
}

func not(t *thread, f *frame, in *instr) (*instr, error) {
	truth, err := t.Truth(*registersOf(f).at(in.b))
	return in.finish(f, object.Bool(!truth), err)
}

func jumpIfTruth(t *thread, f *frame, in *instr) (*instr, error) {
	truth, err := t.Truth(*registersOf(f).at(in.b))
	return in.jumpIf(truth == (in.sub != 0), err)
}
