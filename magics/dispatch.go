package magics

import (
	"slices"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

func dispatchMagic() *Magic {
	return view(Magic{
		Name:    "dispatch",
		Summary: "Which special methods run?",
		Usage: []string{
			"%dispatch EXPRESSION    such as a + b, a == b, len(x), x in y or C(1)",
			"%dispatch STATEMENT     such as a += b",
			"%%dispatch              the cell, for loops and with statements",
		},
		Details: "Runs the code once, and shows each method and slot tried, in order. Operations among built-in\n" +
			"objects inside functions are left out.",
		Example: "%dispatch 1 + 2.5",
	}, drawDispatchLine, func(s *scene) (*answer, error) {
		return s.drawDispatch(say("this cell"), true, func() error { return s.host.Exec(s.body) })
	})
}

var binaryOperators = [...]object.BinaryOp{
	syntax.Add: object.Add, syntax.Sub: object.Sub, syntax.Mult: object.Mul, syntax.MatMult: object.MatMul,
	syntax.Div: object.TrueDiv, syntax.Modulo: object.Mod, syntax.Pow: object.Pow, syntax.LShift: object.LShift,
	syntax.RShift: object.RShift, syntax.BitOr: object.Or, syntax.BitXor: object.Xor, syntax.BitAnd: object.And,
	syntax.FloorDiv: object.FloorDiv,
}

func drawDispatchLine(s *scene) (*answer, error) {
	if s.args == "" {
		return nil, UsageError("Give %dispatch an expression, as in %dispatch 1 + 2.5, or put statements under %%dispatch.")
	}
	what, tree := code(clip(s.args, longestName)), parseExpression(s.args)
	if tree == nil {
		return s.drawDispatch(what, true, func() error { return s.execute(s.args) })
	}
	// An operator is applied here, to operands evaluated beforehand: that keeps
	// them out of the picture, and the compiler from folding 1 + 2.5 away.
	operands, apply := s.operation(tree)
	if apply == nil {
		return s.drawDispatch(what, true, func() error { _, err := s.host.Eval(s.args); return err })
	}
	values, release, err := s.evalAll(operands...)
	if err != nil {
		return nil, err
	}
	defer release()
	return s.drawDispatch(what, false, func() error { _, err := apply(values); return err })
}

// operation splits an expression into its operands and its outermost operator, if it has one.
func (s *scene) operation(tree syntax.Expr) ([]syntax.Expr, func([]object.Value) (object.Value, error)) {
	type values = []object.Value
	switch e := tree.(type) {
	case *syntax.BinOp:
		return []syntax.Expr{e.Left, e.Right}, func(v values) (object.Value, error) { return s.t.Binary(binaryOperators[e.Op], v[0], v[1]) }
	case *syntax.Compare:
		if op := e.Ops[0]; len(e.Ops) == 1 && op <= syntax.GtE {
			comparison := [...]object.CompareOp{object.Eq, object.Ne, object.Lt, object.Le, object.Gt, object.Ge}[op-syntax.Eq]
			return []syntax.Expr{e.Left, e.Comparators[0]}, func(v values) (object.Value, error) { return s.t.Compare(comparison, v[0], v[1]) }
		}
	case *syntax.UnaryOp:
		if unary := [...]object.UnaryFunc{syntax.Invert: (*object.Thread).Invert, syntax.UAdd: (*object.Thread).Pos, syntax.USub: (*object.Thread).Neg}[e.Op]; unary != nil {
			return []syntax.Expr{e.Operand}, func(v values) (object.Value, error) { return unary(s.t, v[0]) }
		}
	}
	return nil, nil
}

// dispatchFate keeps what the given code does, and inside the learner's
// functions whatever touches a class written in Python.
func (s *scene) dispatchFate(st *step) fate {
	inPython := func(v object.Value) bool { return !v.IsNil() && s.t.TypeOf(v).Spec() == nil }
	if st.own && (isDunder(st.name) || len(st.inner) > 0 && !onlyPrints(st) || st.top) {
		return keep
	}
	if !st.ownCaller {
		return hoist
	}
	if use, ok := st.parent.event.(*object.SlotUse); ok && use.Slot >= object.SlotBinary && use.Class.SlotIsDynamic(use.Slot) &&
		(is[*object.Operation](st) || is[*object.ByIdentity](st) || is[*object.SlotUse](st)) {
		return drop // comparing two reflected methods, to see whether one overrides the other
	}
	switch e := st.event.(type) {
	case *object.Call:
		if st.name == "__import__" || isClassStatement(st) {
			return choose(st.name == "__import__", drop, hoist)
		}
		if st.callee.Kind() == object.KindType {
			return keepIf(len(st.inner) > 0)
		}
		return keepIf(st.name != "" && (isDunder(st.name) && (st.top || inPython(st.self()) || st.name == "__new__") || len(st.inner) > 0 && !onlyPrints(st)))
	case *object.SlotUse:
		if e.Slot == object.SlotNew && e.Class.SlotOwner(e.Slot) == object.ObjectType {
			st.inner = nil // it only reads the names of abstract methods
		}
		return keepIf(st.top || e.Class.Spec() == nil || slices.ContainsFunc(st.args, func(arg shown) bool { return inPython(arg.Value) }))
	case *object.Operation:
		return keepIf(st.top || inPython(e.Left) || inPython(e.Right))
	case *object.EmptySlot:
		return keepIf(st.top || e.Class.Spec() == nil)
	case *object.RightFirst, *object.MissingMethod, *object.ByIdentity, *object.Output:
		return keep
	}
	return hoist
}

func onlyPrints(st *step) bool { return len(st.inner) == 1 && is[*object.Output](st.inner[0]) }

// drawDispatch traces run. If that runs compiled code, what the shell does around it is left out.
func (s *scene) drawDispatch(what text, compiled bool, run func() error) (*answer, error) {
	root, err := s.trace(func(st *step) fate {
		if compiled && st.from == nil {
			return choose(st.name == "exec" || st.name == "eval", hoist, drop)
		}
		return s.dispatchFate(st)
	}, run)
	if s.interrupted(err) {
		return nil, err
	}
	y := &story{scene: s, slots: true}
	y.tell = func(st *step, depth int) bool {
		if note := s.dispatchNote(st); note != nil {
			y.aside(depth, note.In(diagram.Muted))
			return true
		}
		if e, ok := st.event.(*object.Operation); ok {
			if compiled || st != root.inner[0] {
				y.aside(depth, say("`{} {} {}`", s.describe(e.Left), e.Symbol, s.describe(e.Right)).Strong())
			}
			return true
		}
		return y.instantiation(st, depth)
	}
	y.inside(root, 0)
	if err != nil && !slices.ContainsFunc(root.inner, func(st *step) bool { return st.err == err }) {
		y.add(0, say("Raise"), diagram.Bad, failed("`{}`", errorName(err)), "")
	}
	return &answer{
		View:     diagram.View{Title: say("Special methods behind {}", what), Sentence: s.dispatchSentence(root, err), Body: y.timeline(30)},
		question: say("Which special methods does {} run, and in what order?", what),
		given:    s.givenCell(),
	}, err
}

// dispatchNote words a step in which nothing is called.
func (s *scene) dispatchNote(st *step) text {
	switch e := st.event.(type) {
	case *object.EmptySlot:
		name := e.Slot.Methods()[choose(e.Reflected, 1, 0)]
		if e.Slot == object.SlotBinary+object.SlotID(object.Add) && e.Class.HasSlot(object.SlotConcat) ||
			e.Slot == object.SlotBinary+object.SlotID(object.Mul) && e.Class.HasSlot(object.SlotRepeat) ||
			e.Slot == object.SlotInPlace+object.SlotID(object.Add) && e.Class.HasSlot(object.SlotInPlaceConcat) ||
			e.Slot == object.SlotInPlace+object.SlotID(object.Mul) && e.Class.HasSlot(object.SlotInPlaceRepeat) {
			return say("`{}` is a sequence, with no `{}`", s.className(e.Class), cSlotName(e.Class, e.Slot))
		}
		return say("`{}` has no `{}`", s.className(e.Class), name)
	case *object.MissingMethod:
		return say("`{}` has no `{}`", s.className(e.Class), e.Name)
	case *object.RightFirst:
		return say("`{}` is a subclass of `{}` and goes first", s.className(e.Right), s.className(e.Left))
	case *object.ByIdentity:
		return say("Python compares identities: `{}`", s.describe(object.Bool(e.Result)))
	}
	return nil
}

// instantiation tells the call of a class, or of type.__call__, and reports whether st is one.
func (y *story) instantiation(st *step, depth int) bool {
	class := st.callee.Kind() == object.KindType
	switch {
	case class && st.callee.AsType().Type().SlotIsDynamic(object.SlotCall):
		y.inside(st, depth)
		return true
	case !class && (st.name != "__call__" || st.owner == nil || st.owner.Spec() != object.TypeType):
		return false
	}
	y.call(y.asTypeCall(st), depth)
	if last := len(st.inner) - 1; st.err == nil && last >= 0 && usesSlot(st.inner[last], object.SlotNew) && !st.result.IsNil() {
		if made := choose(class, st.callee, st.self()); !y.t.TypeOf(st.result.Value).IsSubtype(made.AsType()) {
			y.aside(depth+1, muted("not an instance of `{}`, so `__init__` is skipped", y.describe(made)))
		}
	}
	return true
}

// asTypeCall spells the call of a class as the method that serves it.
func (s *scene) asTypeCall(st *step) *step {
	if st.callee.Kind() != object.KindType {
		return st
	}
	spelled := *st
	spelled.name, spelled.owner = "__call__", s.t.Type(object.TypeType)
	spelled.args = append([]shown{{Value: st.callee}}, st.args...)
	return &spelled
}

func usesSlot(st *step, slot object.SlotID) bool {
	use, ok := st.event.(*object.SlotUse)
	return ok && use.Slot == slot
}

// attempts returns the steps directly inside st, seeing through whatever only leads to special methods.
func attempts(st *step) []*step {
	var list []*step
	for _, inner := range st.inner {
		use, isSlot := inner.event.(*object.SlotUse)
		switch {
		case is[*object.Output](inner) || is[*object.Operation](inner):
		case usesSlot(inner, object.SlotInit) && use.Class.Spec() != nil && len(inner.inner) == 0:
		case isSlot && use.Class.SlotIsDynamic(use.Slot),
			len(inner.inner) > 0 && (usesSlot(inner, object.SlotNext) || usesSlot(inner, object.SlotNew) || usesSlot(inner, object.SlotInit)),
			inner.name != "" && !isDunder(inner.name),
			inner.callee.Kind() == object.KindType && (inner.callee.AsType().Spec() != nil || inner.callee.AsType().Type().SlotIsDynamic(object.SlotCall)):
			list = append(list, attempts(inner)...)
		default:
			list = append(list, inner)
		}
	}
	return list
}

func (s *scene) dispatchSentence(root *step, err error) text {
	tried := attempts(root)
	if len(tried) == 0 {
		return choose(err == nil, say("No special method runs."), say("It raises before any special method runs."))
	}
	last := tried[len(tried)-1]
	if len(tried) == 1 && (last.callee.Kind() == object.KindType || last.name == "__call__" && last.self().Kind() == object.KindType) {
		return s.instantiationSentence(s.asTypeCall(last))
	}
	var setbacks []text
	var names []string
	for _, st := range tried {
		note := s.dispatchNote(st)
		switch {
		case note != nil && !is[*object.ByIdentity](st):
			setbacks = append(setbacks, note)
		case st.result.IsNotImplemented():
			setbacks = append(setbacks, say("`{}` returns `NotImplemented`", s.calleeName(st)))
			if slices.Contains(names, s.calleeName(st)) {
				setbacks[len(setbacks)-1] = say("it does so again with the operands swapped")
			}
		}
		if note == nil {
			if name := s.calleeName(s.asTypeCall(st)); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	var end text
	switch {
	case len(setbacks) > 4 || len(setbacks) < len(tried)-1:
		end = say("{} {}{}", listed(names), choose(len(names) == 1, "runs", "run, in that order"), choose(err == nil, "", "; then the code raises"))
		// Only the setbacks that come first explain what runs.
		setbacks = setbacks[:min(max(slices.IndexFunc(tried, func(st *step) bool { return s.dispatchNote(st) == nil && !st.result.IsNotImplemented() }), 0), 4)]
	case len(setbacks) == len(tried) && err != nil:
		end = say("Python raises `{}`", strings.Split(errorName(err), ":")[0])
	case len(setbacks) == len(tried) && is[*object.EmptySlot](last) && last.event.(*object.EmptySlot).Slot == object.SlotLen:
		end = say("the object counts as true")
	case len(setbacks) == len(tried):
		end = say("Python does without")
	case is[*object.ByIdentity](last):
		end = s.dispatchNote(last)
	case last.err != nil:
		end = say("`{}` runs, and raises `{}`", s.calleeName(last), strings.Split(errorName(last.err), ":")[0])
	case last.result.IsNilOrNone():
		end = say("`{}` does it", s.calleeName(last))
	default:
		end = say("`{}` answers, with `{}`", s.calleeName(last), s.described(last.result))
	}
	if len(setbacks) == 0 {
		return say("{}.", end)
	}
	return say("{}, so {}.", diagram.Join("; ", setbacks...), end)
}

func (s *scene) instantiationSentence(call *step) text {
	var names []string
	for _, st := range call.inner {
		if use, ok := st.event.(*object.SlotUse); ok && use.Class.SlotIsDynamic(use.Slot) && len(st.inner) > 0 {
			st = st.inner[len(st.inner)-1]
		}
		if st.name != "" || is[*object.SlotUse](st) || st.callee.Kind() == object.KindType {
			names = append(names, s.calleeName(s.asTypeCall(st)))
		}
	}
	start := say("Calling `{}` runs its metaclass's `{}`", s.describe(call.self()), s.calleeName(call))
	if len(names) == 0 {
		return say("{}, which {} without calling `__new__` or `__init__`.", start, choose(call.err == nil, "answers", "raises"))
	}
	return say("{}, which runs {}{}.", start, diagram.Join(", then ", mapped(shortened(names, 4), code)...), choose(call.err == nil, "", ", and raises"))
}
