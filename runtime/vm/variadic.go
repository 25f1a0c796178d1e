package vm

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// isOnlyUnpacked reports whether all that the code does with a variable is to spread it with * or **.
// Its tuple or dict then ends with the call, unless something has looked at the frame.
func (l *lowering) isOnlyUnpacked(variable int) bool {
	for i, in := range l.source {
		if in.Arg != variable {
			continue
		}
		switch rest := l.source[i+1:]; in.Op {
		case bytecode.LoadFast:
			if !startsWith(rest, bytecode.CallFunctionEx) && !startsWith(rest, bytecode.ListExtend) &&
				!startsWith(rest, bytecode.DictMerge) && !startsWith(rest, bytecode.DictUpdate) &&
				!startsWith(rest, bytecode.BuildMap, bytecode.LoadFast, bytecode.DictMerge, bytecode.CallFunctionEx) ||
				rest[0].Op == bytecode.BuildMap && rest[0].Arg != 0 {
				return false
			}
		case bytecode.StoreFast, bytecode.DeleteFast, bytecode.LoadFastCheck, bytecode.LoadFastAndClear, bytecode.MakeCell, bytecode.LoadClosure:
			return false
		}
	}
	return true
}

// isOwnExtras reports whether a register is the * or the ** parameter, and so is still a plain tuple or dict.
// Only a tracer could change that, and it sees the stepwise program.
func (l *lowering) isOwnExtras(r reg, which bytecode.Flags) bool {
	variable := l.code.ArgCount + l.code.KwOnlyArgCount
	if which == bytecode.VarKeywords && l.code.Flags&bytecode.VarArgs != 0 {
		variable++
	}
	return r == reg(variable)*regSize && pick(which == bytecode.VarArgs, l.p.refillsArgs, l.p.refillsKeywords)
}

// extraArgs binds a * parameter to a tuple of n items, which the caller must fill.
func (p *program) extraArgs(t *thread, parameter *value, n int) []value {
	if !p.refillsArgs || parameter.IsNil() || len(parameter.Tuple().Items) != n {
		*parameter = t.MakeTuple(n).Value()
	}
	return parameter.Tuple().Items
}

// extraKeywords binds a ** parameter to an empty dict with room for n items.
func (p *program) extraKeywords(t *thread, parameter *value, n int) *object.Dict {
	if p.refillsKeywords && !parameter.IsNil() {
		parameter.Dict().Empty()
	} else {
		*parameter = t.NewDictSized(n).Value()
	}
	return parameter.Dict()
}
