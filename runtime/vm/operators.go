package vm

import (
	"math"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

func binary(t *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	op := object.BinaryOp(in.sub)
	if x.IsHeap() && x.Header().Exact() == object.KindOther || t.Observer() != nil {
		return in.dispatch(t, f, x, y)
	}
	in.endSpecial()
	// Between exact numbers the rules of dispatch have one outcome.
	switch {
	case x.IsInt() && y.IsBool() && op == object.Add && x.Int() < math.MaxInt:
		return in.finish(f, t.Int(x.Int()+y.Int()), nil)
	case (x.IsInt() || x.IsBool()) && (y.IsInt() || y.IsBool()):
		return in.applySlot(t, f, x, x, y)
	}
	switch left, right := x.Exact(), y.Exact(); {
	case left == object.KindStr && right == object.KindStr && op == object.Add:
		sum, err := t.ConcatStr(x.Str(), y.Str())
		return in.finish(f, sum, err)
	case left == object.KindInt && right == object.KindInt, left == object.KindFloat && (right == object.KindFloat || right == object.KindInt):
		return in.applySlot(t, f, x, x, y)
	case left == object.KindInt && right == object.KindFloat:
		return in.applySlot(t, f, y, x, y)
	case left == right && (left == object.KindTuple || left == object.KindList) && in.arg == int32(object.Add):
		sum, err := x.Header().Type().Slots.Concat(t, x, y)
		return in.finish(f, sum, err)
	case left == right && left == object.KindSet && in.arg < bytecode.BinaryInPlace:
		return in.applySlot(t, f, x, x, y)
	}
	return in.dispatch(t, f, x, y)
}

func (in *instr) applySlot(t *thread, f *frame, owner, x, y value) (*instr, error) {
	if slot := t.TypeOf(owner).Slots.Binary[in.sub]; slot != nil {
		result, err := slot(t, x, y)
		return in.finish(f, result, err)
	}
	return in.dispatch(t, f, x, y)
}

func (in *instr) dispatch(t *thread, f *frame, x, y value) (*instr, error) {
	if x.IsHeap() {
		if method := t.OperatorMethod(object.BinaryOp(in.sub), in.arg >= bytecode.BinaryInPlace, x, y); method != nil {
			return in.startSpecial(t, f, method, toOperator)
		}
	}
	var result value
	var err error
	if in.arg >= bytecode.BinaryInPlace {
		result, err = t.InPlace(object.BinaryOp(in.sub), x, y)
	} else {
		result, err = t.Binary(object.BinaryOp(in.sub), x, y)
	}
	return in.finish(f, result, err)
}

func negate(t *thread, f *frame, in *instr) (*instr, error) {
	result, err := t.Neg(*registersOf(f).at(in.b))
	return in.finish(f, result, err)
}

func invert(t *thread, f *frame, in *instr) (*instr, error) {
	v := *registersOf(f).at(in.b)
	if v.IsInt() && t.Observer() == nil {
		return in.finish(f, t.Int(^v.Int()), nil)
	}
	result, err := t.Invert(v)
	return in.finish(f, result, err)
}
