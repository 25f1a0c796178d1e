package magics

import (
	"slices"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

const classCheckDetails = "Makes the test once, and shows what decided: a real base, __class__, register, __subclasshook__,\n" +
	"a metaclass's own check, or the cache of an abstract base class."

func isinstanceMagic() *Magic {
	return view(Magic{
		Name:    "isinstance",
		Summary: "Why is this object an instance of that class, or not?",
		Usage:   []string{"%isinstance OBJECT, CLASS"},
		Details: classCheckDetails,
		Example: "%isinstance True, int",
	}, func(s *scene) (*answer, error) { return s.drawClassCheck("isinstance", "True, int", s.t.IsInstance) }, nil)
}

func issubclassMagic() *Magic {
	return view(Magic{
		Name:    "issubclass",
		Summary: "Why is this class a subclass of that one, or not?",
		Usage:   []string{"%issubclass CLASS, CLASS"},
		Details: classCheckDetails,
		Example: "%issubclass bool, int",
	}, func(s *scene) (*answer, error) { return s.drawClassCheck("issubclass", "bool, int", s.t.IsSubclass) }, nil)
}

func isCheckHook(st *step) bool {
	return st.name == "__instancecheck__" || st.name == "__subclasscheck__"
}

// checkFate keeps verdicts and the hooks that lead to them.
func checkFate(st *step) fate {
	verdict, _ := st.event.(*object.Verdict)
	switch {
	case verdict != nil && !verdict.Holds && st.parent.name == "_abc_subclasscheck" && !verdict.Class.Is(st.parent.self()):
		return drop // a registered class that does not match
	case isCheckHook(st) && !st.own && st.result.IsFalse() && st.parent.insideHook("_abc_subclasscheck"):
		// An abstract class asks each of its subclasses, which nearly all say no. Only the learner's hooks are worth showing.
		st.inner = slices.DeleteFunc(st.inner, func(inner *step) bool { return !inner.own })
		return hoist
	case isCheckHook(st):
		return keepIf(st.callee.Kind() == object.KindFunction)
	}
	return keepIf(is[*object.Verdict](st) || is[*object.Output](st) || st.name == "__subclasshook__" && st.callee.Kind() == object.KindFunction ||
		st.own && (!st.ownCaller || st.parent.callee.Kind() != object.KindFunction))
}

func (st *step) insideHook(name string) bool {
	for ; st != nil; st = st.parent {
		if st.name == name {
			return true
		}
	}
	return false
}

func (s *scene) drawClassCheck(function, example string, test func(a, b object.Value) (bool, error)) (*answer, error) {
	pair, _ := parseExpression(s.args).(*syntax.Tuple)
	if pair == nil || len(pair.Elts) != 2 {
		return nil, Usagef("Give %%%s two things with a comma between them, as in %%%[1]s %s.", function, example)
	}
	values, release, err := s.evalAll(pair.Elts...)
	if err != nil {
		return nil, err
	}
	defer release()
	subject, target := values[0], values[1]
	class := s.t.TypeOf(subject)
	if function == "issubclass" && subject.Kind() == object.KindType {
		class = subject.AsType()
	}
	s.meet(class.MRO...)
	if target.Kind() == object.KindType {
		s.meet(target.AsType())
	}
	var holds bool
	var lack text
	judge := func(st *step) fate {
		if found := s.structuralLack(st, target); found != nil {
			lack = found
		}
		// The library's hooks make tests of their own, about other things.
		sameTest := st.name == function && st.self().Is(subject) || st.name == "issubclass" && st.self().Is(class.Value())
		if (st.name == "isinstance" || st.name == "issubclass") && !st.ownCaller && !sameTest {
			return drop
		}
		return checkFate(st)
	}
	root, err := s.trace(judge, func() (err error) { holds, err = test(subject, target); return err })
	if s.interrupted(err) || err != nil && len(root.inner) == 0 {
		return nil, err
	}
	y := &story{scene: s}
	y.tell = func(st *step, depth int) bool {
		verdict, ok := st.event.(*object.Verdict)
		if at := slices.Index(st.parent.inner, st); ok && (verdict.Ground != object.BySubclassHook || at < 1 || st.parent.inner[at-1].name != "__subclasshook__") {
			y.add(depth, s.groundQuestion(verdict), choose(verdict.Holds, diagram.Win, diagram.Muted), groundAnswer(verdict), "")
		}
		return ok
	}
	y.inside(root, 0)

	call := say("`{}({}, {})`", function, clip(s.sourceOf(pair.Elts[0]), longestValue), clip(s.sourceOf(pair.Elts[1]), longestValue))
	a := &answer{question: say("Is {} true, and what decides?", call)}
	if err != nil {
		a.Title, a.Sentence = say("{} raises", call), say("The check itself fails, with `{}`.", errorName(err))
		if hook := root.inner[len(root.inner)-1]; hook.err == err && hook.name != "" {
			a.Sentence = say("`{}` is asked, and raises `{}`.", s.calleeName(hook), errorName(err))
		}
	} else {
		a.Title, a.Sentence = say("{} is `{}`", call, s.describe(object.Bool(holds))), s.checkSentence(root, class, holds)
	}
	if err == nil && !holds {
		a.Sentence = sentences(a.Sentence, lack)
	}
	if err == nil && !holds && subject.Kind() == object.KindType && target.Kind() == object.KindType {
		a.Sentence = sentences(a.Sentence, s.otherRelation(subject.AsType(), target.AsType()))
	}
	a.Body = diagram.Beside{s.checkGraph(choose(function == "isinstance", subject, object.Nil), class, target, holds), y.timeline(16)}
	return a, err
}

// structuralLack puts in words a search that the library has made in vain, on the target's behalf, for certain members.
func (s *scene) structuralLack(st *step, target object.Value) text {
	if st.own || st.ownCaller || len(st.args) < 2 || !st.parent.self().Is(target) || slices.ContainsFunc(st.args[1:], func(arg shown) bool { return !arg.IsExactStr() }) {
		return nil
	}
	members := listed(mapped(st.args[1:], func(arg shown) string { return arg.Str().S }))
	switch {
	case st.name == "getattr_static" && st.err != nil:
		return say("The protocol asks for {}, which `{}` lacks.", members, s.describe(st.self()))
	case st.name == "_check_methods" && st.result.IsNotImplemented():
		return say("`{}` would accept any class that implements {}.", s.describe(target), members)
	}
	return nil
}

// otherRelation speaks up when a class fails one of the two tests but would pass the other.
func (s *scene) otherRelation(class, target *object.Type) text {
	switch derives, madeBy := class.IsSubtype(target), class.Type().IsSubtype(target); {
	case derives && !madeBy && class != target:
		return say("`{}` is a subclass of `{}`, not an instance.", s.className(class), s.className(target))
	case madeBy && !derives:
		return say("`{}` is an instance of `{}`, not a subclass.", s.className(class), s.className(target))
	}
	return nil
}

func (s *scene) groundQuestion(v *object.Verdict) text {
	subject, class := s.describe(v.Subject), s.describe(v.Class)
	switch v.Ground {
	case object.ByExactType:
		return say("Is `type({})` exactly `{}`?", subject, class)
	case object.ByMRO:
		return say("Is `{}` in `{}.__mro__`?", class, subject)
	case object.ByClassAttribute:
		return say("`{}.__class__` claims `{}`: is that a `{}`?", subject, s.describe(v.Via), class)
	case object.ByBasesAttribute:
		return say("Does a chain of `__bases__` lead to `{}`?", class)
	case object.ByABCCache:
		return say("Does `{}` remember an answer for `{}`?", class, subject)
	case object.BySubclassHook:
		return say("What does `{}.__subclasshook__` say?", class)
	case object.ByRegistry:
		return say("Is `{}` registered with `{}`?", choose(v.Via.IsNil(), subject, s.describe(v.Via)), class)
	}
	return say("Does a subclass of `{}` accept `{}`?", class, subject)
}

func groundAnswer(v *object.Verdict) text {
	if v.Ground == object.ByABCCache || v.Ground == object.BySubclassHook {
		return choose(v.Holds, passed("`True`"), failed("`False`"))
	}
	return choose(v.Holds, passed("yes"), muted("no"))
}

func (s *scene) checkSentence(root *step, class *object.Type, holds bool) text {
	if last := len(root.inner) - 1; last >= 0 && isCheckHook(root.inner[last]) {
		if hook := root.inner[last]; hook.own || find[*object.Verdict](hook, nil) == nil || lastVerdict(hook).Holds != holds {
			return say("`{}` decides: the {} of `{}` has a check of its own.", s.calleeName(hook), choose(hook.self().Kind() == object.KindType, "metaclass", "class"), s.describe(hook.self()))
		}
	}
	if !holds || len(root.inner) == 0 {
		return s.groundSentence(root, lastVerdict(root), class)
	}
	// The first yes is the cause of those after it, unless it only matched a registered class.
	var cause *object.Verdict
	for st := range root.all {
		if v, ok := st.event.(*object.Verdict); ok && v.Holds && (cause == nil || v.Ground == object.ByRegistry && cause.Ground != object.ByRegistry) {
			cause = v
		}
	}
	sentence := s.groundSentence(root, cause, class)
	if hook := root.inner[len(root.inner)-1]; isCheckHook(hook) && hook.self().Kind() != object.KindType && cause != nil {
		if cause.Ground == object.ByExactType {
			sentence = say("That is its exact type.")
		}
		sentence = say("`{}` is not a class, and passes the test on to `{}`. {}", s.describe(hook.self()), s.describe(lastVerdict(root).Class), sentence)
	}
	if last := lastVerdict(root); last != nil && last.Holds && last.Ground == object.ByABCSubclass && cause != last {
		first := find(root, func(v *object.Verdict) bool { return v.Holds && v.Ground == object.ByABCSubclass })
		return say("{} And `{}` counts for `{}`, from which it derives.", sentence, s.describe(first.Via), s.describe(last.Class))
	}
	return sentence
}

func lastVerdict(root *step) (last *object.Verdict) {
	for st := range root.all {
		if v, ok := st.event.(*object.Verdict); ok {
			last = v
		}
	}
	return last
}

func (s *scene) groundSentence(root *step, verdict *object.Verdict, class *object.Type) text {
	name := s.className(class)
	if verdict == nil {
		return say("There is no class to test against.")
	}
	target := s.describe(verdict.Class)
	isNamesake := func(c *object.Type) bool {
		return verdict.Class.Kind() == object.KindType && c != verdict.Class.AsType() && c.QualName() == verdict.Class.AsType().QualName()
	}
	switch {
	case verdict.Ground == object.ByABCCache:
		return say("`{}` remembers this answer for `{}` from an earlier test. To see how it was reached, call `{}._abc_caches_clear()` and ask again.", target, name, target)
	case verdict.Ground == object.BySubclassHook:
		return say("`{}.__subclasshook__` looks at `{}` and {} it, whatever its bases are.", target, name, choose(verdict.Holds, "accepts", "refuses"))
	case !verdict.Holds && slices.ContainsFunc(class.MRO, isNamesake):
		return say("There are two classes of that name. `{}` is in the MRO, and `{}` is not.", s.className(class.MRO[slices.IndexFunc(class.MRO, isNamesake)]), target)
	case !verdict.Holds:
		var asked []string
		for st := range root.all {
			if v, ok := st.event.(*object.Verdict); ok && !slices.Contains(asked, s.describe(v.Class)) {
				asked = append(asked, s.describe(v.Class))
			}
		}
		return say("{} {} not in the MRO of `{}`{}.", listed(asked), choose(len(asked) == 1, "is", "are"), name,
			choose(slices.ContainsFunc(root.inner, isCheckHook), ", and no hook or registration says otherwise", ""))
	case verdict.Ground == object.ByExactType:
		return say("Its type is exactly `{}`, so no hook is even asked.", target)
	case verdict.Ground == object.ByClassAttribute:
		return say("Its real type is `{}`, but its `__class__` claims to be `{}`, and `isinstance` believes that.", name, s.describe(verdict.Via))
	case verdict.Ground == object.ByBasesAttribute:
		return say("`{}` is not a real class, but a chain of `__bases__` attributes leads to it.", target)
	case verdict.Ground == object.ByRegistry:
		return say("`{}`{} was registered with `{}`. That makes it a virtual subclass, which inherits nothing.", s.describe(verdict.Via),
			choose(verdict.Via.Is(verdict.Subject), nil, say(", of which `{}` is a subclass,", s.describe(verdict.Subject))), target)
	case verdict.Ground == object.ByABCSubclass:
		return say("`{}`, a subclass of `{}`, accepts `{}`.", s.describe(verdict.Via), target, name)
	case verdict.Subject.Is(verdict.Class):
		return say("Every class counts as a subclass of itself.")
	}
	if !class.IsSubtype(verdict.Class.AsType()) {
		return say("Its `__class__` claims to be `{}`, which derives from `{}`.", s.describe(verdict.Subject), target)
	}
	path := s.classNames(class.MRO[:slices.Index(class.MRO, verdict.Class.AsType())+1])
	return say("`{}` is a real base: it is in the MRO, `{}`.", target, strings.Join(shortened(path, 7), " → "))
}

// checkGraph shows a class's real ancestors, and the target among them or beside them.
func (s *scene) checkGraph(instance object.Value, class *object.Type, target object.Value, holds bool) diagram.Block {
	if target.Kind() != object.KindType {
		return nil
	}
	h := s.newHierarchy()
	h.addFolded(class.MRO, s.limit(6), target.AsType())
	h.deriveAll()
	if _, drawn := h.index[target.AsType()]; !drawn {
		h.add(target.AsType())
		h.folded = -1                                    // it stands for the other class's ancestors
		if !holds || !target.AsType().IsSubtype(class) { // else the arrows would go in a circle
			h.derive(h.index[target.AsType()], target.AsType().BaseTypes())
		}
	}
	h.node(target.AsType()).Tone, h.node(target.AsType()).Focus = choose(holds, diagram.Win, diagram.Bad), true
	var legend diagram.Legend
	if holds && !class.IsSubtype(target.AsType()) {
		h.Edges = append(h.Edges, diagram.Edge{From: 0, To: h.index[target.AsType()], Link: diagram.VirtualOf, Tone: diagram.Win, Strong: true})
		legend = diagram.Legend{{Link: diagram.VirtualOf, Tone: diagram.Win, Meaning: say("{}, and inherits nothing", choose(instance.IsNil(), "counts as a subclass", "passes this test"))}}
	}
	if !instance.IsNil() {
		h.Nodes[0].Notes = append(h.Nodes[0].Notes, say("the type of `{}`", s.describe(instance)))
	}
	return diagram.Stack{&h.Graph, legend}
}
