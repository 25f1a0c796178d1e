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
	// Between these exact types the rules of dispatch have one outcome.
	var slot object.BinaryFunc
	switch left, right := x.Exact(), y.Exact(); {
	case left == object.KindInt && right == object.KindInt:
		slot = t.SlotsOf(object.KindInt).Binary[op]
	case left == object.KindStr && right == object.KindStr && op == object.Add:
		sum, err := t.ConcatStr(x.Str(), y.Str())
		return in.finish(f, sum, err)
	case left-object.KindInt <= 1 && right-object.KindInt <= 1:
		slot = t.SlotsOf(object.KindFloat).Binary[op]
	case x.IsInt() && y.IsBool() && op == object.Add && x.Int() < math.MaxInt:
		return in.finish(f, t.Int(x.Int()+y.Int()), nil)
	case (x.IsInt() || x.IsBool()) && (y.IsInt() || y.IsBool()):
		slot = t.TypeOf(x).Slots.Binary[op]
	case left == object.KindComplex && right-object.KindInt <= 2:
		slot = t.SlotsOf(left).Binary[op]
	case left != right:
	case (left == object.KindTuple || left == object.KindList) && in.arg == int32(object.Add):
		slot = t.SlotsOf(left).Concat
	case (left == object.KindSet || left == object.KindFrozenSet) && in.arg < bytecode.BinaryInPlace:
		slot = t.SlotsOf(left).Binary[op]
	}
	if slot == nil {
		return in.dispatch(t, f, x, y)
	}
	result, err := slot(t, x, y)
	return in.finish(f, result, err)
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
