package vm

import (
	"slices"
	"unsafe"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// callSite describes a CALL, whose b is a method or Nil, and whose c is then self or the callable.
type callSite struct {
	// A fast path for a native function holds while the site meets this callee, or one with this definition.
	callee *object.Header
	native *object.NativeDef
	direct object.Native

	// Like afterBase, these two are fit for copyArguments.
	operands []reg // c, then args
	args     []reg
	base     reg // the home of b; those of the operands follow
	// first is where the arguments stand in a row, once moves have been made.
	first    reg
	moves    []transfer
	keywords *object.Tuple
	// afterBase is base, then args; it is made when first needed.
	afterBase []reg

	plans     *callPlan
	unplanned uint8
	// adapts says that the loop may make the call without its handler.
	adapts bool
	// selfFits says that a native method in b was found on the type of c.
	selfFits bool
	// mayMakeList says that the callee has the name of one that does.
	mayMakeList bool
	// ownsResult says that a new generator which results is owned.
	ownsResult bool
}

func siteOf(in *instr) *callSite { return (*callSite)(in.cache) }

// arguments returns those after c, in a row.
func (site *callSite) arguments(r registers) []value {
	for _, move := range site.moves {
		*r.at(move.to) = *r.at(move.from)
	}
	return r.span(site.first, len(site.args))
}

// gather puts the values of sources, which are args with or without a self, in a row.
func (site *callSite) gather(r registers, sources []reg) []value {
	if len(sources) == len(site.args) {
		return site.arguments(r)
	}
	row := r.span(site.base+regSize, len(sources))
	for i, source := range sources {
		row[i] = *r.at(source)
	}
	return row
}

// withSelf returns the sources for a call whose self is none of the operands.
func (site *callSite) withSelf(r registers, self value) []reg {
	if *r.at(site.base) = self; site.afterBase == nil {
		site.afterBase = slices.Concat([]reg{site.base}, site.args[:len(site.args)+1])[:len(site.operands)]
	}
	return site.afterBase
}

func (site *callSite) keywordNames() []value {
	if site.keywords == nil {
		return nil
	}
	return site.keywords.Items
}

func call(t *thread, f *frame, in *instr) (*instr, error) {
	site := siteOf(in)
	method, callee := in.operands(f)
	switch {
	case t.Observer() != nil:
	case method.IsExactly(object.KindFunction):
		in.adaptCall(opCallMethod, method.Function(), len(site.operands))
		return site.start(t, registersOf(f), method.Function(), site.operands, toInstruction)
	case method.IsExactly(object.KindMethodDescriptor):
		return callNativeMethod(t, f, in)
	case method.IsExactly(object.KindSlotWrapper):
		return callSlotWrapper(t, f, in)
	case !method.IsNil() || !callee.IsHeap():
	case callee.Header().Kind() == object.KindType:
		return callClass(t, f, in)
	case callee.Header().Kind() == object.KindFunction:
		in.adaptCall(opCallFunction, callee.Function(), len(site.args))
		return site.start(t, registersOf(f), callee.Function(), site.args, toInstruction)
	case callee.Header().Kind() == object.KindBuiltin:
		return callBuiltin(t, f, in)
	case callee.Header().Kind() == object.KindMethod:
		if bound := object.As[object.Method](callee); bound.Func.IsExactly(object.KindFunction) && !bound.Self.IsNone() {
			return site.start(t, registersOf(f), bound.Func.Function(), site.withSelf(registersOf(f), bound.Self), toInstruction)
		}
	}
	return callAnything(t, f, in)
}

// adaptCall picks op if the loop could have called the function with so many arguments.
func (in *instr) adaptCall(op opcode, function *object.Function, args int) {
	if siteOf(in).adapts && function.Code.ArgCount == args {
		in.adapt(op)
	}
}

func callBuiltin(t *thread, f *frame, in *instr) (*instr, error) {
	site, builtin := siteOf(in), object.As[object.Builtin](*registersOf(f).at(in.c))
	if def := builtin.Def; site.adapts && def.Accepts(len(site.args)) {
		if site.native, site.direct, site.callee = def, def.Fn, nil; def.Role == object.Measures {
			site.callee = &builtin.Header
		}
		in.adapt(pick(site.callee == nil, opCallBuiltin, opCallLen))
	}
	result, err := builtin.Call(t, site.arguments(registersOf(f)), site.keywords)
	return in.finish(f, result, err)
}

func callNativeMethod(t *thread, f *frame, in *instr) (*instr, error) {
	site := siteOf(in)
	callee, self := in.operands(f)
	method := object.As[object.MethodDescriptor](callee)
	if !site.selfFits {
		if !t.TypeOf(self).IsSubtype(method.Owner) {
			return callAnything(t, f, in)
		}
	} else if site.adapts && method.Def.Accepts(len(site.args)) {
		site.callee, site.direct = &method.Header, method.Def.Fn
		in.adapt(pick(method.Def.Role == object.Appends, opCallAppend, opCallNativeMethod))
	}
	result, err := method.Def.Call(t, self, site.arguments(registersOf(f)), site.keywords)
	return in.finish(f, result, err)
}

func callSlotWrapper(t *thread, f *frame, in *instr) (*instr, error) {
	callee, self := in.operands(f)
	wrapper := object.As[object.SlotWrapper](callee)
	if !t.TypeOf(self).IsSubtype(wrapper.Owner) {
		return callAnything(t, f, in)
	}
	result, err := wrapper.CallOn(t, self, siteOf(in).arguments(registersOf(f)), siteOf(in).keywords)
	return in.finish(f, result, err)
}

func callClass(t *thread, f *frame, in *instr) (*instr, error) {
	site, r := siteOf(in), registersOf(f)
	class := r.at(in.c).AsType()
	if class.Spec() != nil {
		return callAnything(t, f, in)
	}
	switch recipe := t.RecipeOf(class); {
	case recipe.IsPlain:
		return site.start(t, r, recipe.Init, site.withSelf(r, t.NewInstance(class).Value()), toConstructor)
	case recipe.IsBare && len(site.args) == 0:
		return in.put(r, t.NewInstance(class).Value()), nil
	case !t.IsShallow():
	case recipe.New != nil:
		return site.start(t, r, recipe.New, site.operands, toNew)
	case recipe.Init != nil:
		return callNativeNew(t, f, in)
	}
	return callAnything(t, f, in)
}

// callNativeNew calls a class whose __new__ is native, and whose __init__ was in Python before that ran.
func callNativeNew(t *thread, f *frame, in *instr) (*instr, error) {
	site, r := siteOf(in), registersOf(f)
	class := r.at(in.c).AsType()
	instance, err := class.Slots.New(t, class, site.arguments(r), site.keywords)
	if err != nil {
		return nil, err
	}
	return in.initialize(t, f, instance)
}

// initialize goes on with the call of a class, whose __new__ has given instance.
func (in *instr) initialize(t *thread, f *frame, instance value) (*instr, error) {
	site, r := siteOf(in), registersOf(f)
	class := r.at(in.c).AsType()
	if init := t.RecipeOf(class).Init; init != nil && t.TypeOf(instance) == class && t.Observer() == nil {
		return site.start(t, r, init, site.withSelf(r, instance), toConstructor)
	}
	instance, err := t.Initialize(class, instance, site.arguments(r), site.keywords)
	return in.finish(f, instance, err)
}

func callAnything(t *thread, f *frame, in *instr) (*instr, error) {
	site, r := siteOf(in), registersOf(f)
	callee, sources := *r.at(in.b), site.operands
	if callee.IsNil() {
		if callee, sources = *r.at(in.c), site.args; callee.IsHeap() {
			if method := t.SpecialMethod(callee.Header(), object.SlotCall, object.NameCall); method != nil {
				return site.start(t, r, method, site.operands, toSpecial)
			} else if direct := object.DirectCall(callee, len(sources)); direct != nil && site.keywords == nil && t.Observer() == nil {
				if site.adapts {
					site.callee, site.direct = callee.Header(), direct
					in.adapt(opCallKnown)
				}
				result, err := direct(t, callee, site.arguments(r))
				return in.finish(f, result, err)
			}
		}
	}
	result, err := t.CallKw(callee, site.gather(r, sources), site.keywords)
	return in.finish(f, result, err)
}

// start enters a function with the arguments in sources.
func (site *callSite) start(t *thread, r registers, function *object.Function, sources []reg, caller uint8) (*instr, error) {
	if p := programOf(function.Code); p != nil && p.free != nil && t.CanCallFast() {
		if p.simpleArgs == len(sources) && site.keywords == nil {
			copyArguments(registersOf(p.free), r, sources)
			return p.push(t, function, caller), nil
		}
		for plan := site.plans; plan != nil; plan = plan.next {
			if plan.code == function.Code && plan.sources == unsafe.SliceData(sources) && plan.apply(t, function, r, p.free) {
				return p.push(t, function, caller), nil
			}
		}
	}
	return site.startSlowly(t, r, function, sources, caller)
}

func (site *callSite) startSlowly(t *thread, r registers, function *object.Function, sources []reg, caller uint8) (*instr, error) {
	if p := programOf(function.Code); p != nil && t.CanCallFast() && function.Code.Flags&bytecode.Optimized != 0 {
		if p.free == nil {
			p.addFrame(t, function.Code)
			return site.start(t, r, function, sources, caller)
		}
		site.addPlan(t, function, sources)
	}
	inner, err := bindNamed(t, function, site.gather(r, sources), site.keywordNames())
	if err != nil {
		return nil, err
	}
	return start(t, inner, caller)
}
