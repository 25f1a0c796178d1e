package vm

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// callSite describes a CALL, whose b is a method or Nil, and whose c is then self or the callable.
type callSite struct {
	operands []reg // c, then args
	args     []reg
	base     reg // the home of b; those of the operands follow
	// first is where the arguments stand in a row, once moves have been made.
	first    reg
	moves    []transfer
	keywords *object.Tuple

	plans     *callPlan
	unplanned int
}

// arguments returns those after c, in a row.
func (site *callSite) arguments(r registers) []value {
	for _, move := range site.moves {
		*r.at(move.to) = *r.at(move.from)
	}
	return r.span(site.first, len(site.args))
}

// argumentsAfter is arguments with a self before them, unless that is noRegister.
func (site *callSite) argumentsAfter(r registers, self reg) []value {
	if self == noRegister {
		return site.arguments(r)
	}
	row := r.span(site.base+regSize, len(site.operands))
	row[0] = *r.at(self)
	for i, operand := range site.args {
		row[i+1] = *r.at(operand)
	}
	return row
}

func (site *callSite) keywordNames() []value {
	if site.keywords == nil {
		return nil
	}
	return site.keywords.Items
}

func call(t *thread, f *frame, in *instr) (*instr, error) {
	site, r := (*callSite)(in.cache), registersOf(f)
	callee, self := *r.at(in.b), in.c
	if callee.IsNil() {
		callee, self = *r.at(in.c), noRegister
	}
	if !callee.IsHeap() || t.Observer() != nil {
		return in.callInGeneral(t, f, callee, self)
	}
	switch kind := callee.Header().Kind(); {
	case kind == object.KindFunction:
		return site.start(t, r, callee.Function(), self, toInstruction)
	case self != noRegister:
		if v := *r.at(self); kind == object.KindMethodDescriptor {
			method := object.As[object.MethodDescriptor](callee)
			if class := t.TypeOf(v); class == method.Owner || class.IsSubtype(method.Owner) {
				result, err := method.Def.Call(t, v, site.arguments(r), site.keywords)
				return in.finish(f, result, err)
			}
		}
	case kind == object.KindBuiltin:
		builtin := object.As[object.Builtin](callee)
		result, err := builtin.Def.Call(t, builtin.Self, site.arguments(r), site.keywords)
		return in.finish(f, result, err)
	case kind == object.KindType:
		class := callee.AsType()
		if class.Spec() == object.TypeType && len(site.args) == 1 && site.keywords == nil {
			return in.put(r, t.TypeOf(*r.at(site.args[0])).Value()), nil
		} else if class.Spec() != nil {
			result, err := class.Type().Slots.Call(t, callee, site.arguments(r), site.keywords)
			return in.finish(f, result, err)
		} else if init := t.PlainInit(class); init != nil {
			*r.at(site.base) = t.NewInstance(class).Value()
			return site.start(t, r, init, site.base, toConstructor)
		}
	case kind == object.KindMethodDescriptor || kind == object.KindSlotWrapper:
		result, err := callee.Header().Type().Slots.Call(t, callee, site.arguments(r), site.keywords)
		return in.finish(f, result, err)
	case kind == object.KindMethod:
		if method := object.As[object.Method](callee); method.Func.Exact() == object.KindFunction && !method.Self.IsNone() {
			*r.at(site.base + regSize) = method.Self
			return site.start(t, r, method.Func.Function(), site.base+regSize, toInstruction)
		}
	}
	return in.callInGeneral(t, f, callee, self)
}

func (in *instr) callInGeneral(t *thread, f *frame, callee value, self reg) (*instr, error) {
	site := (*callSite)(in.cache)
	if self == noRegister && callee.IsHeap() {
		if method := t.SpecialMethod(callee.Header(), object.SlotCall, object.NameCall); method != nil {
			return site.start(t, registersOf(f), method, in.c, toSpecial)
		}
	}
	result, err := t.CallKw(callee, site.argumentsAfter(registersOf(f), self), site.keywords)
	return in.finish(f, result, err)
}

// start enters a function with the site's arguments, after the one in self unless that is noRegister.
func (site *callSite) start(t *thread, r registers, function *object.Function, self reg, caller uint8) (*instr, error) {
	p, inner := spareFrame(t, function)
	if p != nil && inner == nil && function.Code.Flags&bytecode.Optimized != 0 {
		p.addFrame(t, function.Code)
		inner = p.free
	}
	switch args := site.args; {
	case inner == nil:
	case site.keywords == nil && p.simpleArgs == len(args)+count(self != noRegister):
		to := reg(0)
		if self != noRegister {
			*registersOf(inner).at(0), to = *r.at(self), regSize
		}
		for _, arg := range args {
			*registersOf(inner).at(to), to = *r.at(arg), to+regSize
		}
		return p.push(t, function, caller), nil
	default:
		plan := site.plans
		for plan != nil && !plan.fits(function, self) {
			plan = plan.next
		}
		if plan == nil {
			plan = site.addPlan(t, function, self)
		}
		if plan != nil && plan.apply(t, function, r, inner) {
			return p.push(t, function, caller), nil
		}
	}
	inner, err := bindNamed(t, function, site.argumentsAfter(r, self), site.keywordNames())
	if err != nil {
		return nil, err
	}
	return start(t, inner, caller)
}
