package functools

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type partial struct {
	object.Header
	function object.Value
	args     *object.Tuple
	keywords *object.Dict
}

var partialType = object.Declare[partial]("functools.partial", nil)

func init() {
	partialType.Define(func(b *object.Builder) {
		b.Doc("partial(func, /, *args, **keywords)\n\nA function that calls func with these arguments and then its own.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Slots.New, b.Slots.Repr, b.Slots.Call = newPartial, partialRepr, callPartial
		container.DefineReduce(b, reducePartial)
		container.DefineSetState(b, restorePartial)
		b.Generic()
		container.DefineMember(b, "func", "The function that is called.", func(p *partial) object.Value { return p.function })
		container.DefineMember(b, "args", "The arguments that go first.", func(p *partial) object.Value { return p.args.Value() })
		container.DefineMember(b, "keywords", "The keywords that a call may override.", func(p *partial) object.Value { return p.keywords.Value() })
		b.DictAttribute()
	})
}

// hasAttributes reports whether CPython would have made the instance dict.
func (p *partial) hasAttributes() bool {
	for range p.Attributes {
		return true
	}
	return p.ExistingDict() != nil
}

func newPartial(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	args, named := t.SplitArgs(args, keywords)
	if len(args) == 0 {
		return object.Nil, t.Errorf(object.TypeError, "type 'partial' takes at least one argument")
	}
	if !t.IsCallable(args[0]) {
		return object.Nil, t.Errorf(object.TypeError, "the first argument must be callable")
	}
	p := object.New[partial](t, class)
	p.function, p.args, p.keywords = args[0], t.NewTuple(args[1:]...), t.NewDict()
	if inner := object.As[partial](args[0]); t.TypeOf(args[0]).SlotOwner(object.SlotCall) == partialType && !inner.hasAttributes() {
		p.function, p.args, p.keywords = inner.function, t.NewTuple(slices.Concat(inner.args.Items, args[1:])...), inner.keywords.Copy(t)
	}
	if named == nil {
		return p.Value(), nil
	}
	return object.OrError(p.Value(), p.keywords.Merge(t, named.Value(), nil))
}

func callPartial(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	p, stored := object.As[partial](self), object.As[partial](self).keywords
	if stored.Len() > 0 && keywords != nil {
		var named *object.Dict
		args, named = t.SplitArgs(args, keywords)
		stored = stored.Copy(t)
		if err := stored.Merge(t, named.Value(), nil); err != nil {
			return object.Nil, err
		}
	}
	all := t.Reserve(p.args.Len() + len(args))
	defer t.Release(len(all))
	copy(all[copy(all, p.args.Items):], args)
	if stored.Len() == 0 {
		return t.CallKw(p.function, all, keywords)
	}
	return t.CallDict(p.function, all, stored)
}

func partialRepr(t *object.Thread, self object.Value) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("..."), nil
	}
	defer t.LeaveRepr()
	p, w := object.As[partial](self), container.NewText(t, t.TypeName(self)+"(")
	args := append([]object.Value{p.function}, p.args.Items...)
	w.Items(&args)
	w.Keywords(p.keywords, len(args))
	return w.Close(")")
}

func reducePartial(t *object.Thread, self object.Value) (object.Value, error) {
	p, attributes := object.As[partial](self), object.None
	if p.hasAttributes() {
		attributes = t.InstanceDict(self).Value()
	}
	return t.Tuple(container.Class(t, self), t.Tuple(p.function), t.Tuple(p.function, p.args.Value(), p.keywords.Value(), attributes)), nil
}

func restorePartial(t *object.Thread, self, state object.Value) error {
	dictOrNone := func(v object.Value) bool { return v.IsNone() || v.Kind() == object.KindDict }
	var parts []object.Value
	if state.Kind() == object.KindTuple {
		parts = state.Tuple().Items
	}
	if len(parts) != 4 || !t.IsCallable(parts[0]) || parts[1].Kind() != object.KindTuple || !dictOrNone(parts[2]) || !dictOrNone(parts[3]) {
		return t.Errorf(object.TypeError, "invalid partial state")
	}
	p := object.As[partial](self)
	if p.function, p.args = parts[0], parts[1].Tuple(); p.args.Exact() != object.KindTuple {
		p.args = t.NewTuple(p.args.Items...)
	}
	switch keywords := parts[2]; {
	case keywords.IsNone():
		p.keywords = t.NewDict()
	case keywords.Exact() == object.KindDict:
		p.keywords = keywords.Dict()
	default:
		p.keywords = keywords.Dict().Copy(t)
	}
	if !parts[3].IsNone() {
		p.SetInstanceDict(parts[3].Dict())
	} else if p.hasAttributes() {
		p.SetInstanceDict(t.NewDict())
	}
	return nil
}
