package vm

import "obtype/runtime/object"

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
		t.RecycleTuple(stack[2])
		return in.finish(f, result, err)
	}
	inner, err := bindUnpacked(t, function.Function(), self, stack[2].Tuple().Items, named)
	if err != nil {
		return nil, err
	} else if stack[2].IsTemporary() {
		t.RecycleTuple(stack[2])
		stack[2] = object.None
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
