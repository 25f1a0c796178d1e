package vm

import (
	bc "obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/types/iterators"
)

// maker returns the instruction whose result is the nth entry from the top, if nothing else has seen that.
func (l *lowering) maker(n int) (in *instr, op bc.Op) {
	depth := len(l.stack) - n
	if l.makers[depth] == 0 || l.stack[depth] != l.home(depth) {
		return nil, bc.Nop
	}
	in = &l.p.instrs[l.makers[depth]-1]
	return in, l.source[l.index(int(in.Offset))].Op
}

// forgetRows precedes a branch. The compiler may have copied what consumes a row, and only one copy would know of a temporary.
func (l *lowering) forgetRows() {
	for depth := range l.stack {
		if _, op := l.maker(len(l.stack) - depth); op != bc.LoadGlobal && op != bc.LoadName && op != bc.LoadAttr {
			l.makers[depth] = 0
		}
	}
}

// lendsTuple makes the nth entry from the top a temporary, if it is a new tuple.
func (l *lowering) lendsTuple(n int) bool {
	in, op := l.maker(n)
	if op != bc.BuildTuple || in.arg == 0 || in.arg > object.InlineItems {
		return false
	}
	in.handler = buildTemporary
	return true
}

func buildTemporary(t *thread, f *frame, in *instr) (*instr, error) {
	if t.Observer() != nil {
		return buildTuple(t, f, in)
	}
	tuple := t.TemporaryTuple(int(in.arg))
	in.gatherInto(f, tuple.Items)
	return in.put(registersOf(f), tuple.Value()), nil
}

// settle ends an instruction that had a temporary tuple or list, x or y. Only some operands are known to keep nothing.
func (in *instr) settle(t *thread, f *frame, h handler, keepsNothing bool, x, y value) (*instr, error) {
	if !keepsNothing || t.Observer() != nil {
		x.Expose()
		y.Expose()
	}
	next, err := h(t, f, in)
	if err != nil {
		x.Expose()
		y.Expose()
	}
	t.RecycleRow(x)
	t.RecycleRow(y)
	return next, err
}

func compareTemporaries(t *thread, f *frame, in *instr) (*instr, error) {
	x, y := in.operands(f)
	return in.settle(t, f, compare, x.Exact() == y.Exact(), x, y)
}

func searchTemporaries(t *thread, f *frame, in *instr) (*instr, error) {
	item, container := in.operands(f)
	kind := container.Exact()
	return in.settle(t, f, contains, kind >= object.KindTuple && kind <= object.KindFrozenSet, item, container)
}

func getByTemporary(t *thread, f *frame, in *instr) (*instr, error) {
	v, key := in.operands(f)
	return in.settle(t, f, getItem, v.Exact() == object.KindDict, key, object.Nil)
}

func formatTemporary(t *thread, f *frame, in *instr) (*instr, error) {
	format, fields := in.operands(f)
	return in.settle(t, f, binary, format.Exact() == object.KindStr, fields, object.Nil)
}

// callOnTemporary is call where the argument in sub is a temporary tuple.
func callOnTemporary(t *thread, f *frame, in *instr) (*instr, error) {
	tuple := *registersOf(f).at(siteOf(in).args[in.sub])
	role := in.roleOfCallee(f)
	return in.settle(t, f, call, role == object.InspectsFirst+object.Role(in.sub) || role == object.Gets && in.sub == 0, tuple, object.Nil)
}

func (in *instr) roleOfCallee(f *frame) object.Role {
	if def := in.nativeCallee(f); def != nil {
		return def.Role
	} else if kind := in.kindOfCalledClass(f); kind >= object.KindTuple && kind <= object.KindFrozenSet {
		return object.Drains
	}
	return 0
}

func (in *instr) nativeCallee(f *frame) *object.NativeDef {
	if method, first := in.operands(f); method.IsExactly(object.KindMethodDescriptor) {
		return object.As[object.MethodDescriptor](method).Def
	} else if method.IsNil() && first.IsExactly(object.KindBuiltin) {
		return object.As[object.Builtin](first).Def
	}
	return nil
}

// kindOfCalledClass is KindOther unless the callee is a built-in type right below object.
func (in *instr) kindOfCalledClass(f *frame) object.Kind {
	if method, first := in.operands(f); method.IsNil() && first.IsExactly(object.KindType) {
		if class := first.AsType(); class.Spec() != nil && class.Base != nil && class.Base.Base == nil {
			return class.InstanceKind()
		}
	}
	return object.KindOther
}

// callOnGenerator is call where the first argument may be an owned generator, which the callee may leave unfinished.
func callOnGenerator(t *thread, f *frame, in *instr) (*instr, error) {
	argument := *registersOf(f).at(siteOf(in).args[0])
	if in.roleOfCallee(f) != object.Drains {
		Share(argument)
		return call(t, f, in)
	}
	g := asOwned(argument)
	if g == nil {
		defer closeIfOwned(t, argument)
		return call(t, f, in)
	}
	body, function := g.frame, g.frame.Func
	if programOf(g.code).isExpression && in.op != opTrap && t.Observer() == nil {
		g.MarkTemporary()
	}
	next, err := call(t, f, in)
	isUnseen := argument.IsTemporary() && err == nil && (g.frame == nil || !g.frame.Kept)
	if isUnseen && g.frame != nil {
		object.Recycle(g.frame.Registers[0]) // its iterator
	}
	if closeIfOwned(t, argument); isUnseen && argument.IsTemporary() {
		if g.abandon(t); !body.Kept && function.Closure != nil {
			for _, cell := range function.Closure.Items {
				cell.Cell().Release()
			}
		}
		object.Recycle(argument)
	}
	argument.Expose()
	return next, err
}

// callForView is call where getOwnIter takes the result.
func callForView(t *thread, f *frame, in *instr) (*instr, error) {
	isNew := in.roleOfCallee(f) == object.Views && t.Observer() == nil
	next, err := call(t, f, in)
	if isNew && err == nil {
		registersOf(f).at(in.a).Header().MarkTemporary()
	}
	return next, err
}

// callForIterable is call where getOwnIter takes the result, which may well be a new range or iterator.
func callForIterable(t *thread, f *frame, in *instr) (*instr, error) {
	class, args := *registersOf(f).at(in.c), siteOf(in).arguments(registersOf(f))
	if !class.IsExactly(object.KindType) || t.Observer() != nil || class.AsType().Spec() != object.RangeType && !iterators.IsAlwaysNew(class.AsType(), args) {
		return call(t, f, in)
	}
	result, err := class.AsType().Slots.New(t, class.AsType(), args, siteOf(in).keywords)
	if err == nil {
		result.Header().MarkTemporary()
	}
	return in.finish(f, result, err)
}

// getOwnIter is getIter for an iterator that only a loop will see. The loop recycles it.
func getOwnIter(t *thread, f *frame, in *instr) (*instr, error) {
	v := *registersOf(f).at(in.b)
	if !v.IsHeap() || t.Observer() != nil {
		v.Expose()
		return getIter(t, f, in)
	}
	// Those that can spill are plain containers, which give a new iterator each time.
	if class := v.Header().Type(); isListOrTuple(v.Header()) || class.Spec() != nil && class.Slots.Spill != nil {
		iterator, err := class.Slots.Iter(t, v)
		if err == nil {
			iterator.Header().MarkTemporary()
			object.Recycle(v)
		}
		return in.finish(f, iterator, err)
	}
	return getIter(t, f, in)
}

func unpackTemporary(t *thread, f *frame, in *instr) (*instr, error) {
	tuple := *registersOf(f).at(in.b)
	return in.settle(t, f, unpack, true, tuple, object.Nil)
}
