package magics

import (
	"slices"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

func lookupMagic() *Magic {
	return view(Magic{
		Name:    "lookup",
		Summary: "Where does this attribute come from?",
		Usage: []string{
			"%lookup obj.name            reads it; obj may be a class",
			"%lookup obj.name = value    sets it",
			"%lookup del obj.name        deletes it",
		},
		Details: "Does it once, and shows each place tried, the one that wins and those that it shadows.",
		Example: "class Circle:\n    radius = 1\nunit = Circle()\nunit.radius = 2\n%lookup unit.radius",
	}, drawLookup, nil)
}

// An access is one reading, setting or deleting of an attribute.
type access struct {
	*story
	verb      string // "get", "set" or "del", as in the names of the hooks
	subject   object.Value
	class     *object.Type // of subject
	name      *object.Str
	label     string // of subject
	value     object.Value
	err       error
	choice    *object.AttributeChoice // nil if a hook kept the usual rule from running
	fallback  *object.GetAttrFallback
	hook      object.Value // __getattribute__, __setattr__ or __delattr__
	hookOwner *object.Type
}

func drawLookup(s *scene) (*answer, error) {
	a := &access{story: &story{scene: s}, verb: "get"}
	var target syntax.Expr
	var parts []syntax.Expr
	switch statement := parseStatement(s.args).(type) {
	case *syntax.ExprStmt:
		target = statement.Value
	case *syntax.Assign:
		if len(statement.Targets) == 1 {
			a.verb, target, parts = "set", statement.Targets[0], []syntax.Expr{statement.Value}
		}
	case *syntax.Delete:
		if len(statement.Targets) == 1 {
			a.verb, target = "del", statement.Targets[0]
		}
	}
	attribute, ok := target.(*syntax.Attribute)
	if !ok {
		return nil, UsageError("Give %lookup one attribute, without calling it: %lookup obj.x, %lookup obj.x = 1 or %lookup del obj.x.")
	}
	values, release, err := s.evalAll(append(parts, attribute.Value)...)
	if err != nil {
		return nil, err
	}
	defer release()
	a.subject, a.name = values[len(values)-1], s.t.Intern(attribute.Attr)
	a.class, a.label = s.t.TypeOf(a.subject), clip(s.sourceOf(attribute.Value), longestValue)
	a.hook, a.hookOwner = a.class.Find(s.t.Intern(a.hookName()))
	s.meet(a.class.MRO...)
	if a.verb == "set" {
		a.value = values[0]
	}
	root, _ := s.trace(a.fate, func() error {
		if a.verb == "get" {
			a.value, a.err = s.t.GetAttr(a.subject, a.name)
		} else {
			a.err = s.t.SetAttr(a.subject, a.name, a.value)
		}
		return nil
	})
	if s.interrupted(a.err) {
		return nil, a.err
	}
	return a.draw(root), a.err
}

func (a *access) hookName() string {
	return choose(a.verb == "get", "__getattribute__", "__"+a.verb+"attr__")
}

func (a *access) fate(st *step) fate {
	switch e := st.event.(type) {
	case *object.AttributeChoice:
		return keepIf(e.Object.Is(a.subject) && e.Name.S == a.name.S)
	case *object.GetAttrFallback:
		return keepIf(e.Object.Is(a.subject) && e.Name.S == a.name.S)
	case *object.SuperSearch:
		return keepIf(st.from == nil)
	case *object.Call:
		return keepIf(st.callee.Kind() == object.KindFunction && (st.own || st.from == nil) || st.owner != nil && st.from != nil && st.name == a.hookName())
	}
	return keepIf(is[*object.Output](st))
}

func (a *access) draw(root *step) *answer {
	a.choice, a.fallback = find[*object.AttributeChoice](root, nil), find[*object.GetAttrFallback](root, nil)
	ran := &story{scene: a.scene}
	ran.inside(root, 0)
	var sentence text
	if search := find[*object.SuperSearch](root, nil); search != nil && (search.Owner != nil || a.err != nil) {
		sentence = a.throughSuper(search)
	} else {
		a.places()
		sentence = a.sentence(root)
	}
	body := diagram.Stack{a.steps, a.result()}
	if len(ran.steps) > 0 {
		body = append(body, section("Code that ran", ran.timeline(14)))
	}
	what := code(clip(a.args, longestName))
	return &answer{
		View:     diagram.View{Title: choose(a.verb == "get", say("Where {} comes from", what), say("Where {} goes", what)), Sentence: sentence, Body: body},
		question: say("Which place serves {}: a descriptor, the object itself, its class, or a hook?", what),
	}
}

func (a *access) isClass() bool { return a.subject.Kind() == object.KindType }

func (a *access) qualified(owner *object.Type) string {
	return a.className(owner) + "." + clip(a.name.S, longestName)
}

// places adds a row for each place that the rule tries, in order.
func (a *access) places() {
	choice, typeWord := a.choice, choose(a.isClass(), "metaclass", "class")
	hookOutcome := muted("`{}.{}`: the usual rule", a.className(a.hookOwner), a.hookName())
	hookTone := diagram.Muted
	if a.hookOwner.Spec() == nil || choice == nil {
		hookOutcome = say("`{}.{}` {}", a.className(a.hookOwner), a.hookName(), choose(choice == nil, "decides by itself", "runs, and turns to the usual rule"))
		hookTone = choose(choice == nil && a.fallback == nil, choose(a.err == nil, diagram.Win, diagram.Bad), diagram.ClassTone)
	}
	a.add(0, say("The {}'s `{}`", typeWord, a.hookName()), hookTone, hookOutcome, functionPlace(a.hook))
	if choice != nil {
		a.place(object.InDataDescriptor, say("A data descriptor in the {}", typeWord), choice.Inherited, choice.InheritedFrom)
		if a.isClass() && a.verb == "get" {
			a.place(object.InObject, say("`{}` and its bases", a.label), choice.Own, choice.OwnFrom)
		} else {
			a.place(object.InObject, say("`{}.__dict__`", a.label), choice.Own, nil)
		}
		if a.verb == "get" {
			a.place(object.InType, say("Anything else in the {}", typeWord), choice.Inherited, choice.InheritedFrom)
		}
	}
	if a.verb != "get" {
		return
	}
	what := say("The {}'s `__getattr__`", typeWord)
	switch hook, owner := a.class.Find(a.t.Intern("__getattr__")); {
	case a.fallback != nil && owner != nil:
		a.add(0, what, choose(a.err == nil, diagram.Win, diagram.Bad),
			say("{} `{}.__getattr__`", choose(a.err == nil, "✓", "✗"), a.className(owner)).Strong(), functionPlace(hook))
	case a.servedByModule():
		a.add(0, say("The module's own `__getattr__`"), choose(a.err == nil, diagram.Win, diagram.Bad),
			say("{} `{}.__getattr__`", choose(a.err == nil, "✓", "✗"), a.label).Strong(), functionPlace(a.own("__getattr__")))
	case owner == nil:
		a.add(0, what, diagram.Muted, muted("there is none"), "")
	default:
		a.add(0, what, diagram.Muted, muted("not needed"), "")
	}
}

// place adds the row of one place, which holds found, from owner's dict if that is not nil.
func (a *access) place(which object.AttributePlace, what text, found object.Value, owner *object.Type) {
	winner, tone, place := a.choice.Winner, diagram.Muted, ""
	var held, outcome text
	if owner != nil {
		held, place = say("`{}`: {}", a.qualified(owner), a.attribute(found)), functionPlace(found)
	} else if !found.IsNil() {
		held = code(a.describe(found))
	}
	switch {
	case which == winner && a.failedInPlace():
		tone, outcome = diagram.Bad, failed("{}", choose(held == nil, say("nothing to delete"), held))
		if a.fallback != nil && a.fallback.Swallowed != nil {
			outcome = say("{}\n{}", outcome, say("raises `{}`, which is swallowed", errorName(a.fallback.Swallowed)).In(diagram.Bad))
		}
	case which == winner && which == object.InObject && a.verb != "get":
		tone = diagram.Win
		outcome = say("✓ {} {}", choose(a.verb == "del", "removes", choose(held == nil, "a new entry", "replaces")), held).Strong()
	case which == winner:
		tone, outcome = diagram.Win, say("✓ {}", held).Strong()
	case which == object.InObject && !a.class.HasDict():
		outcome = muted("`{}` has no `__dict__`", a.label)
	case which == object.InType && winner == object.InDataDescriptor || which > winner && found.IsNil():
		outcome, place = muted("not reached"), ""
	case which > winner:
		outcome = say("{} {}", say("shadowed:").In(diagram.Bad), held)
	case found.IsNil() && which == object.InDataDescriptor:
		outcome = muted("no `{}` in {}", clip(a.name.S, longestName), listedWith(" or ", a.classNames(a.class.MRO)))
	case found.IsNil():
		outcome = muted("nothing")
	default:
		lacks := choose(a.t.TypeOf(found).Slots.Set == nil, "`__set__`", "`__get__`")
		outcome, place = muted("none: `{}` has no "+lacks, a.qualified(owner)), ""
	}
	a.add(1, what, tone, outcome, place)
	if which == winner && owner != nil {
		a.shadowedBehind(choose(which == object.InObject, a.subject.AsType(), a.class), owner)
	}
}

func (a *access) failedInPlace() bool { return a.err != nil || a.fallback != nil }

// shadowedBehind names the classes after owner in an MRO that define the attribute too.
func (a *access) shadowedBehind(class, owner *object.Type) {
	var names []string
	for _, c := range class.MRO[slices.Index(class.MRO, owner)+1:] {
		if !c.Dict.GetStr(a.name).IsNil() {
			names = append(names, a.qualified(c))
		}
	}
	if names != nil {
		last := &a.steps[len(a.steps)-1]
		last.Result = say("{}\n{}", last.Result, muted("overrides {}", listed(names)))
	}
}

func (a *access) throughSuper(search *object.SuperSearch) text {
	mro := search.Class.MRO
	start := slices.Index(mro, search.After) + 1
	for i, c := range mro[:choose(search.Owner == nil, len(mro), slices.Index(mro, search.Owner)+1)] {
		switch {
		case c == search.Owner:
			a.add(0, code(a.className(c)), diagram.Win, say("✓ {}", a.attribute(search.Found)).Strong(), functionPlace(search.Found))
		case i < a.limit(12):
			a.add(0, code(a.className(c)), diagram.Muted, muted(choose(i < start, "skipped", "nothing")), "")
		}
	}
	found := say("no `{}`", clip(a.name.S, longestName))
	if search.Owner != nil {
		found = code(a.qualified(search.Owner))
	}
	return say("`super` searches the order of `{}` from behind `{}`, and finds {}.", a.className(search.Class), a.className(search.After), found)
}

// result shows what came of the access, and how a descriptor bound it.
func (a *access) result() diagram.Block {
	if a.err != nil {
		return diagram.Callout{Tone: diagram.Bad, Body: code(errorName(a.err))}
	}
	if a.verb != "get" {
		return nil
	}
	result := code("→ " + a.describe(a.value)).Strong()
	if a.value.Kind() == object.KindMethod {
		result = say("{}, which passes `{}` as its first argument", result, a.describe(object.As[object.Method](a.value).Self))
	}
	if c := a.choice; c != nil && a.fallback == nil && c.Winner != object.Nowhere {
		found, instance, class := c.Inherited, a.label, a.className(a.class)
		if c.Winner == object.InObject {
			found, instance, class = choose(c.OwnFrom != nil, c.Own, object.None), "None", a.label
		}
		if kind := a.t.TypeOf(found); kind.Slots.Get != nil {
			result = say("`{}.__get__(…, {}, {}) `{}", a.className(kind), instance, class, result)
		}
	}
	return diagram.Callout{Tone: diagram.InstanceTone, Body: result}
}
