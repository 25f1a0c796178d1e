package vm

import (
	"obtype/runtime/object"
)

// callSite describes a CALL, whose b is a method or Nil, and whose c is then self or the callable.
type callSite struct {
	operands []reg // c, then the arguments
	base     reg   // the home of b; those of the operands follow
	keywords *object.Tuple
	// moves takes home the operands that are not there.
	moves [][2]reg

	// init is what calling the class of this version, whose shape has this stamp, comes to.
	version, stamp uint64
	init           *object.Function
}

func call(t *thread, f *frame, in *instr) (*instr, error) {
	site, r := (*callSite)(in.cache), registersOf(f)
	// All goes to its home; the register before the arguments is then free for a self.
	room := r.span(site.base, len(site.operands)+1)
	callee := *r.at(in.b)
	for _, move := range site.moves {
		*r.at(move[0]) = *r.at(move[1])
	}
	if callee.IsNil() {
		callee, room = room[1], room[1:]
	}
	args := room[1:]
	if site.keywords == nil && callee.IsHeap() && t.Observer() == nil {
		switch callee.Header().Exact() {
		case object.KindBuiltin:
			if builtin := object.As[object.Builtin](callee); builtin.Def.Accepts(len(args)) {
				result, err := builtin.Def.Fn(t, builtin.Self, args)
				return in.finish(f, result, err)
			}
		case object.KindMethodDescriptor:
			method := object.As[object.MethodDescriptor](callee)
			if method.Def.Accepts(len(args)-1) && args[0].IsHeap() && args[0].Header().Type() == method.Owner {
				result, err := method.Def.Fn(t, args[0], args[1:])
				return in.finish(f, result, err)
			}
		}
	}
	return callInGeneral(t, f, in, callee, room)
}

func callInGeneral(t *thread, f *frame, in *instr, callee value, room []value) (*instr, error) {
	site, r, args := (*callSite)(in.cache), registersOf(f), room[1:]
	if callee.Exact() == object.KindMethod && t.Observer() == nil {
		method := object.As[object.Method](callee)
		if method.Func.Exact() == object.KindFunction {
			callee, room[0], args = method.Func, method.Self, room
		}
	}
	switch kind := callee.Kind(); {
	case t.Observer() != nil:
	case kind == object.KindFunction:
		return startFunction(t, callee.Function(), args, site.keywords, toInstruction)
	case kind == object.KindType:
		if init := site.initOf(t, callee.AsType()); init != nil {
			room[0] = t.NewInstance(callee.AsType()).Value()
			*r.at(site.base) = room[0]
			return startFunction(t, init, room, site.keywords, toConstructor)
		}
	}
	result, err := t.CallKw(callee, args, site.keywords)
	return in.finish(f, result, err)
}

func (site *callSite) initOf(t *thread, class *object.Type) *object.Function {
	if site.version != class.Version() || site.stamp != class.Stamp() || site.version == 0 || site.stamp == 0 {
		site.init, site.stamp, site.version = t.PlainInit(class), t.StampOf(class.Value()), class.Version()
	}
	return site.init
}

// startFunction enters a function from a handler.
func startFunction(t *thread, function *object.Function, args []value, keywords *object.Tuple, caller uint8) (*instr, error) {
	if keywords == nil {
		if entry := enterQuickly(t, function, args, caller); entry != nil {
			return entry, nil
		}
	}
	inner, err := bind(t, function, args, keywords)
	if err != nil {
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
	args := [...]value{a, b, c}
	if err := t.Enter(""); err != nil {
		return object.Nil, err
	}
	result := object.Nil
	entry, err := startFunction(t, function, args[:n], nil, toGo)
	if err == nil {
		result, err = run(t, entry)
	}
	t.Leave()
	return result, err
}

// callUnpacking is f(*args, **keywords).
func callUnpacking(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 3+int(in.arg&1))
	callee := stack[1]
	if kind := stack[2].Exact(); kind != object.KindTuple {
		if !t.IsIterable(stack[2]) {
			return nil, t.Errorf(object.TypeError, "%s argument after * must be an iterable, not %s", describeCallable(t, callee), t.TypeName(stack[2]))
		}
		items, err := t.Items(stack[2])
		if err != nil {
			return nil, err
		}
		stack[2] = t.Tuple(items...)
	}
	var named *object.Dict
	if len(stack) > 3 {
		named = stack[3].Dict()
	}
	function, self := callee, object.Nil
	if callee.Exact() == object.KindMethod {
		function, self = object.As[object.Method](callee).Func, object.As[object.Method](callee).Self
	}
	if function.Exact() != object.KindFunction || t.Observer() != nil {
		result, err := t.CallDict(callee, stack[2].Tuple().Items, named)
		return in.finish(f, result, err)
	}
	inner, err := bindUnpacked(t, function.Function(), self, stack[2].Tuple().Items, named)
	if err != nil {
		return nil, err
	}
	return start(t, inner, toInstruction)
}

func bindUnpacked(t *thread, function *object.Function, self value, args []value, named *object.Dict) (*frame, error) {
	if self.IsNil() && (named == nil || named.Len() == 0) {
		return bindNamed(t, function, args, nil)
	}
	all, keywords, err := t.SpreadArgs(self, args, named)
	if err != nil {
		return nil, err
	}
	f, err := bindNamed(t, function, all, keywords)
	t.Release(len(all) + len(keywords))
	return f, err
}

// soleKeywords is the **b of a call of c that has no other keywords. A plain dict needs no copy.
func soleKeywords(t *thread, f *frame, in *instr) (*instr, error) {
	mapping, callee := in.operands(f)
	if mapping.Exact() == object.KindDict {
		return in.finish(f, mapping, nil)
	}
	named := t.NewDict()
	return in.finish(f, named.Value(), addKeywords(t, named, mapping, callee))
}

// mergeKeywords adds **b to the keywords, a, of a call of c.
func mergeKeywords(t *thread, f *frame, in *instr) (*instr, error) {
	mapping, callee := in.operands(f)
	return in.done(addKeywords(t, registersOf(f).at(in.a).Dict(), mapping, callee))
}

func addKeywords(t *thread, named *object.Dict, mapping, callee value) error {
	err := named.Merge(t, mapping, func(key value) error {
		name, err := t.ToStr(key)
		if err != nil {
			return err
		}
		return t.Errorf(object.TypeError, "%s got multiple values for keyword argument '%s'", describeCallable(t, callee), name.S)
	})
	if t.Matches(err, object.AttributeError) {
		err = t.Errorf(object.TypeError, "%s argument after ** must be a mapping, not %s", describeCallable(t, callee), t.TypeName(mapping))
	}
	return err
}

// describeCallable names a function as errors about its arguments do.
func describeCallable(t *thread, callee value) string {
	if own := t.Dialect.NameCallable; own != nil {
		return own(t, callee)
	}
	text := func(v value) string {
		if s, err := t.ToStr(v); err == nil {
			return s.S
		}
		return "?"
	}
	name, _ := t.OptionalAttr(callee, t.Name(object.NameQualName))
	if name.IsNil() {
		return text(callee)
	}
	if module, _ := t.OptionalAttr(callee, t.Name(object.NameModule)); !module.IsNilOrNone() && text(module) != "builtins" {
		return text(module) + "." + text(name) + "()"
	}
	return text(name) + "()"
}
