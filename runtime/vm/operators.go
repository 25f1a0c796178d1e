package vm

import (
	"math"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// binary has in place whether an operand or the result may be a temporary list.
//
//go:noinline
func binary(t *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	op := object.BinaryOp(in.sub)
	if x.IsHeap() && x.Header().Exact() == object.KindOther || t.Observer() != nil {
		return in.dispatch(t, f, x, y)
	}
	if in.endSpecial(); x.IsInt() && y.IsBool() && op == object.Add && x.Int() < math.MaxInt {
		return in.put(registersOf(f), t.Int(x.Int()+y.Int())), nil
	}
	if in.place != 0 && x.IsExactly(object.KindList) {
		return in.combineLists(t, f, x, y)
	}
	slot := t.PlainOperator(op, in.arg >= bytecode.BinaryInPlace, x, y)
	if slot == nil {
		return in.dispatch(t, f, x, y)
	}
	result, err := slot(t, x, y)
	return in.finish(f, result, err)
}

func (in *instr) dispatch(t *thread, f *frame, x, y value) (*instr, error) {
	if in.place != 0 {
		x.Expose()
		y.Expose()
	}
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
