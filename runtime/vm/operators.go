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
	// Between exact numbers the rules of dispatch have one outcome.
	switch {
	case object.BothInts(x, y) && op == object.TrueDiv && y.Int() != 0 && x.Int() == int(int32(x.Int())) && y.Int() == int(int32(y.Int())):
		return in.finish(f, t.Float(x.Number()/y.Number()), nil)
	case object.BothInts(x, y):
		return in.applySlot(t, f, x, x, y)
	case x.IsInt() && y.IsBool() && op == object.Add && x.Int() < math.MaxInt:
		return in.finish(f, t.Int(x.Int()+y.Int()), nil)
	}
	switch left, right := x.Exact(), y.Exact(); {
	case left == object.KindStr && right == object.KindStr && op == object.Add:
		sum, err := t.ConcatStr(x.Str(), y.Str())
		return in.finish(f, sum, err)
	case left == object.KindInt && right == object.KindInt, left == object.KindFloat && (right == object.KindFloat || right == object.KindInt):
		return in.applySlot(t, f, x, x, y)
	case left == object.KindInt && right == object.KindFloat:
		return in.applySlot(t, f, y, x, y)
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
			return startFunction(t, method, toOperator, 2, x, y, object.Nil)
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
	v := *registersOf(f).at(in.b)
	switch {
	case t.Observer() != nil:
	case v.IsInt() && v.Int() != math.MinInt:
		return in.finish(f, t.Int(-v.Int()), nil)
	case v.IsFloat():
		return in.finish(f, t.Float(-v.Float()), nil)
	}
	result, err := t.Neg(v)
	return in.finish(f, result, err)
}

func invert(t *thread, f *frame, in *instr) (*instr, error) {
	result, err := t.Invert(*registersOf(f).at(in.b))
	return in.finish(f, result, err)
}

func not(t *thread, f *frame, in *instr) (*instr, error) {
	truth, err := t.Truth(*registersOf(f).at(in.b))
	return in.finish(f, object.Bool(!truth), err)
}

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

func jumpIfTruth(t *thread, f *frame, in *instr) (*instr, error) {
	truth, err := t.Truth(*registersOf(f).at(in.b))
	return in.jumpIf(truth == (in.sub != 0), err)
}

func jump(_ *thread, _ *frame, in *instr) (*instr, error) { return in.target, nil }

func loop(t *thread, _ *frame, in *instr) (*instr, error) { return in.jumpIf(true, t.Poll()) }

func getItem(t *thread, f *frame, in *instr) (*instr, error) {
	v, key := in.operands(f)
	if t.Observer() != nil || !v.IsHeap() || v.Header().Type().Slots.GetItem == nil {
		item, err := t.GetItem(v, key)
		return in.finish(f, item, err)
	}
	class := v.Header().Type()
	switch kind := v.Header().Exact(); {
	case kind == object.KindDict:
		if found := v.Dict().Peek(key); found != nil {
			return in.finish(f, *found, nil)
		}
	case kind == object.KindStr && key.IsInt() && v.Str().IsASCII() && uint(key.Int()) < uint(len(v.Str().S)):
		return in.finish(f, t.CharAt(v.Str().S[key.Int():]), nil)
	case isListOrTuple(v.Header()) && key.IsInt() && uint(^key.Int()) < uint(len(v.Tuple().Items)):
		return in.finish(f, v.Tuple().Items[len(v.Tuple().Items)+key.Int()], nil)
	case class.SlotIsDynamic(object.SlotGetItem):
		if method := t.Lookup(class, t.Name(object.NameGetItem)); method.Exact() == object.KindFunction {
			return startFunction(t, method.Function(), toInstruction, 2, v, key, object.Nil)
		}
	}
	item, err := class.Slots.GetItem(t, v, key)
	return in.finish(f, item, err)
}

// setItem is b[c] = a.
func setItem(t *thread, f *frame, in *instr) (*instr, error) {
	v, key := in.operands(f)
	if v.Exact() == object.KindDict && t.Observer() == nil {
		if found := v.Dict().Peek(key); found != nil {
			*found = *registersOf(f).at(in.a)
			return in.next(), nil
		}
		return in.done(v.Dict().Set(t, key, *registersOf(f).at(in.a)))
	}
	return in.done(t.SetItem(v, key, *registersOf(f).at(in.a)))
}

func deleteItem(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 2)
	return in.done(t.SetItem(stack[0], stack[1], object.Nil))
}

func getSlice(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 3)
	part, err := t.GetSlice(stack[0], stack[1], stack[2])
	return in.finish(f, part, err)
}

func setSlice(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 4)
	return in.done(t.SetItem(stack[1], t.NewSlice(stack[2], stack[3], object.None).Value(), stack[0]))
}

func unknownOpcode(t *thread, _ *frame, in *instr) (*instr, error) {
	return nil, t.Errorf(object.SystemError, "unknown opcode %d", in.arg)
}

func ranOffTheEnd(t *thread, _ *frame, _ *instr) (*instr, error) {
	return nil, t.Errorf(object.SystemError, "the bytecode ends without returning")
}
