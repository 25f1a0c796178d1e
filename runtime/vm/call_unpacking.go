package vm

import "obtype/runtime/object"

// callUnpacking is b(*c, **keywords), where place is the register of those, or of Nil.
func callUnpacking(t *thread, f *frame, in *instr) (*instr, error) {
	r := registersOf(f)
	callee, args, named := *r.at(in.b), r.at(in.c), r.at(reg(in.place)).Dict()
	if !args.IsExactly(object.KindTuple) {
		if !t.IsIterable(*args) {
			return nil, t.Errorf(object.TypeError, "%s argument after * must be an iterable, not %s", describeCallable(t, callee), t.TypeName(*args))
		}
		items, err := t.Items(*args)
		if err != nil {
			return nil, err
		}
		*args = t.Tuple(items...)
	}
	function, self := callee, object.Nil
	if callee.IsExactly(object.KindMethod) {
		function, self = object.As[object.Method](callee).Func, object.As[object.Method](callee).Self
	}
	if !function.IsExactly(object.KindFunction) || t.Observer() != nil {
		result, err := t.CallDict(callee, args.Tuple().Items, named)
		t.RecycleRow(*args)
		return in.finish(f, result, err)
	}
	entry, err := startUnpacked(t, function.Function(), self, args.Tuple().Items, named)
	// Only a plain function takes its arguments over. Otherwise the tuple keeps them alive.
	if err == nil && args.IsTemporary() && self.IsNil() && !t.Dialect.Mortal {
		t.RecycleRow(*args)
		*args = object.None
	}
	return entry, err
}

func startUnpacked(t *thread, function *object.Function, self value, args []value, named *object.Dict) (*instr, error) {
	if p, inner := spareFrame(t, function); inner != nil && (named == nil || named.Len() == 0) && p.simpleArgs == len(args)+count(!self.IsNil()) {
		*registersOf(inner).at(0) = self
		object.CopyFew(inner.Registers[p.simpleArgs-len(args):], args)
		return p.push(t, function, toInstruction), nil
	}
	inner, err := bindUnpacked(t, function, self, args, named)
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
		return nil, t.RefuseKeywords(function, named, err)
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
	named := registersOf(f).at(in.a)
	if named.IsNone() { // tracing began after the place of the dict was left for soleKeywords
		*named = t.NewDict().Value()
	}
	return in.done(addKeywords(t, named.Dict(), mapping, callee))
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
