package vm

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/exceptions"
	"obtype/runtime/types/generic"
)

func intrinsic1(t *thread, f *frame, in *instr) (*instr, error) {
	v := in.stack(f, 1)[0]
	result, err := object.None, error(nil)
	switch in.arg {
	case bytecode.IntrinsicPrint:
		hook := t.Sys.GetString("displayhook")
		if hook.IsNil() {
			return nil, t.Errorf(object.RuntimeError, "lost sys.displayhook")
		}
		result, err = t.Call(hook, v)
	case bytecode.IntrinsicImportStar:
		err = importStar(t, f, v)
	case bytecode.IntrinsicStopIterationError:
		result = disguiseStop(t, f, v.Exception()).Value()
	case bytecode.IntrinsicAsyncGenWrap:
		result = wrapYielded(t, v)
	case bytecode.IntrinsicUnaryPositive:
		result, err = t.Pos(v)
	case bytecode.IntrinsicListToTuple:
		result = container.Row(t, v.List().Items...)
		t.RecycleRow(v)
	case bytecode.IntrinsicTypeVar:
		result = generic.TypeVar(t, v, object.Nil, object.Nil)
	case bytecode.IntrinsicParamSpec:
		result = generic.ParamSpec(t, v)
	case bytecode.IntrinsicTypeVarTuple:
		result = generic.TypeVarTuple(t, v)
	case bytecode.IntrinsicSubscriptGeneric:
		result, err = generic.SubscriptGeneric(t, v)
	case bytecode.IntrinsicTypeAlias:
		result = generic.TypeAlias(t, v)
	default:
		return unknownOpcode(t, f, in)
	}
	return in.finish(f, result, err)
}

func intrinsic2(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 2)
	result, err := stack[0], error(nil)
	switch in.arg {
	case bytecode.IntrinsicPrepReraiseStar:
		result, err = exceptions.PrepareReraise(t, stack[0], stack[1].List())
	case bytecode.IntrinsicTypeVarWithBound:
		result = generic.TypeVar(t, stack[0], stack[1], object.Nil)
	case bytecode.IntrinsicTypeVarWithConstraints:
		result = generic.TypeVar(t, stack[0], object.Nil, stack[1])
	case bytecode.IntrinsicSetFunctionTypeParams:
		stack[0].Function().TypeParams = stack[1].Tuple()
	default:
		return unknownOpcode(t, f, in)
	}
	return in.finish(f, result, err)
}
