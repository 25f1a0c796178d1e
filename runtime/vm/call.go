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

	// init is what calling the class of this version, whose shape has this stamp, comes to.
	version, stamp uint64
	init           *object.Function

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
	switch count := len(site.args); callee.Header().Kind() {
	case object.KindBuiltin:
		if builtin := object.As[object.Builtin](callee); self == noRegister && site.keywords == nil && builtin.Def.Accepts(count) {
			result, err := builtin.Def.Fn(t, builtin.Self, site.arguments(r))
			return in.finish(f, result, err)
		} else if self == noRegister {
			result, err := builtin.Def.Call(t, builtin.Self, site.arguments(r), site.keywords)
			return in.finish(f, result, err)
		}
	case object.KindMethodDescriptor:
		method := object.As[object.MethodDescriptor](callee)
		if v := *r.at(in.c); self != noRegister && site.keywords == nil && method.Def.Accepts(count) && v.IsHeap() &&
			(v.Header().Type() == method.Owner || v.Header().Type().Base == method.Owner) {
			result, err := method.Def.Fn(t, v, site.arguments(r))
			return in.finish(f, result, err)
		}
	case object.KindFunction:
		return site.start(t, r, callee.Function(), self, toInstruction)
	case object.KindMethod:
		if method := object.As[object.Method](callee); self == noRegister && method.Func.Exact() == object.KindFunction && !method.Self.IsNone() {
			*r.at(site.base + regSize) = method.Self
			return site.start(t, r, method.Func.Function(), site.base+regSize, toInstruction)
		}
	case object.KindType:
		if class := callee.AsType(); class.Spec() == object.TypeType && count == 1 && self == noRegister && site.keywords == nil {
			return in.finish(f, t.TypeOf(*r.at(site.args[0])).Value(), nil)
		}
		if init := site.initOf(t, callee.AsType()); init != nil && self == noRegister {
			*r.at(site.base) = t.NewInstance(callee.AsType()).Value()
			return site.start(t, r, init, site.base, toConstructor)
		}
	}
	return in.callInGeneral(t, f, callee, self)
}

// callOnExpression is call where the first argument is a new generator expression. If the callee stops early, this frees its frame.
func callOnExpression(t *thread, f *frame, in *instr) (*instr, error) {
	callee, argument := *registersOf(f).at(in.c), *registersOf(f).at((*callSite)(in.cache).args[0])
	next, err := call(t, f, in)
	if callee.Exact() == object.KindBuiltin && object.As[object.Builtin](callee).Def.Role == object.StopsEarly && argument.Exact() == object.KindGenerator {
		if g := object.As[generator](argument); g.state == suspended && !g.frame.Kept && t.Observer() == nil {
			g.abandon(t)
		}
	}
	return next, err
}

func (in *instr) callInGeneral(t *thread, f *frame, callee value, self reg) (*instr, error) {
	site := (*callSite)(in.cache)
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
		if plan := site.planFor(t, function, self); plan != nil && plan.apply(t, function, r, inner) {
			return p.push(t, function, caller), nil
		}
	}
	inner, err := bindNamed(t, function, site.argumentsAfter(r, self), site.keywordNames())
	if err != nil {
		return nil, err
	}
	return start(t, inner, caller)
}

func (site *callSite) initOf(t *thread, class *object.Type) *object.Function {
	if site.version != class.Version() || site.stamp != class.Stamp() || site.version == 0 || site.stamp == 0 {
		site.init, site.stamp, site.version = t.PlainInit(class), t.StampOf(class.Value()), class.Version()
	}
	return site.init
}

// startFunction enters a function with the first n of three arguments.
func startFunction(t *thread, function *object.Function, caller uint8, n int, a, b, c value) (*instr, error) {
	if p, f := spareFrame(t, function); f != nil && p.simpleArgs == n && n > 0 {
		r := registersOf(f)
		if *r.at(0) = a; n > 1 {
			if *r.at(regSize) = b; n > 2 {
				*r.at(2 * regSize) = c
			}
		}
		f.Watches = t.Watches
		return p.push(t, function, caller), nil
	}
	args := t.Reserve(3)
	args[0], args[1], args[2] = a, b, c
	inner, err := bindNamed(t, function, args[:n], nil)
	if t.Release(len(args)); err != nil {
		return nil, err
	}
	return start(t, inner, caller)
}

// callFunction is the Call slot of functions.
func callFunction(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
	f, err := bind(t, self.Function(), args, keywords)
	if err != nil {
		return object.Nil, err
	}
	return runFrame(t, f)
}

func callWithFew(t *thread, function *object.Function, n int, a, b, c value) (value, error) {
	if err := t.Enter(""); err != nil {
		return object.Nil, err
	}
	result := object.Nil
	entry, err := startFunction(t, function, toGo, n, a, b, c)
	if err == nil {
		result, err = run(t, entry)
	}
	t.Leave()
	return result, err
}
