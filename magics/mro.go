package magics

import (
	"slices"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

func mroMagic() *Magic {
	return view(Magic{
		Name:    "mro",
		Summary: "In what order are classes searched, and why?",
		Usage: []string{
			"%mro CLASS         its method resolution order, and each step of C3",
			"%mro OBJECT        the same for the object's class",
			"%mro CLASS name    whose attribute of that name wins",
			"%mro A, B          what if these were the bases? No class is made",
		},
		Details: "C3 lines up the order of each base, and the list of bases. It then takes, again and again,\n" +
			"the first head of a list that no list holds further back.",
		Example: "class A: pass\nclass B(A): pass\nclass C(A): pass\nclass D(B, C): pass\n%mro D",
	}, drawMRO, nil)
}

// An order is the MRO of a class, real or supposed.
type order struct {
	*scene
	name    string
	class   *object.Type   // nil if it is only supposed
	classes []*object.Type // without a supposed class
	bases   []*object.Type
	// merge is the run of C3 worth showing: that of the nearest class with several bases, called merged.
	merge  *object.Merge
	merged string
}

func drawMRO(s *scene) (*answer, error) {
	if s.args == "" {
		return nil, UsageError("Give %mro a class, as in %mro bool; a class and a name, as in %mro bool __and__; or bases, as in %mro A, B.")
	}
	expression, attribute := splitName(s.args)
	about, err := s.evalSubject(expression)
	if err != nil {
		return nil, err
	}
	o := &order{scene: s, name: imagined, merged: imagined, class: about.class, bases: about.bases}
	if o.class != nil {
		s.meet(o.class.MRO...)
		o.name, o.classes, o.bases = s.className(o.class), o.class.MRO, o.class.BaseTypes()
		o.findMerge(o.class)
	} else if o.merge = object.Linearize(o.bases); o.merge.Failed() {
		return s.drawFailedMerge(o.merge), nil
	} else {
		o.classes = o.merge.Order
		if s.meet(o.classes...); len(o.bases) == 1 {
			o.findMerge(o.bases[0])
		}
	}
	if attribute != "" {
		return o.drawAttribute(attribute, about), nil
	}
	return &answer{
		View: diagram.View{
			Title:    o.title(),
			Sentence: sentences(s.introduce(about), o.reason()),
			Body:     diagram.Stack{diagram.Beside{&o.graph(true).Graph, diagram.Stack{o.result(), o.steps()}}, o.caveat(), o.footnote(about)},
		},
		question: say("In what order are the classes of `{}` searched?", o.name),
		given:    &o.graph(false).Graph,
	}, nil
}

// findMerge goes up from c to the nearest class with several bases.
func (o *order) findMerge(c *object.Type) {
	for c.Bases.Len() == 1 && overrider(c) == nil {
		c = c.BaseTypes()[0]
	}
	if o.merge = nil; c.Bases.Len() > 1 && overrider(c) == nil {
		o.merge, o.merged = object.Linearize(c.BaseTypes()), o.className(c)
	}
}

// overrider returns the metaclass whose own mro() gave c its order, or nil.
func overrider(c *object.Type) *object.Type {
	if c.Origin == nil {
		return nil
	}
	return c.Origin.MROBy
}

func (o *order) title() text {
	if o.class == nil {
		return say("Method resolution order of `class {}({})`", o.name, strings.Join(shortened(o.classNames(o.bases), 6), ", "))
	}
	return say("Method resolution order of `{}`", o.name)
}

func (o *order) names() []string {
	if o.class == nil {
		return append([]string{o.name}, o.classNames(o.classes)...)
	}
	return o.classNames(o.classes)
}

func (o *order) rank(c *object.Type) int {
	if i := slices.Index(o.classes, c); i >= 0 {
		return i + choose(o.class == nil, 2, 1)
	}
	return 0
}

// graph draws the class under its ancestors; those in matter are never folded away.
func (o *order) graph(ranked bool, matter ...*object.Type) *hierarchy {
	h := o.newHierarchy()
	if o.class == nil {
		h.addNode(diagram.Node{Name: o.name, Ghost: true, Rank: choose(ranked, 1, 0), Notes: []text{say("not made")}})
	} else {
		h.add(o.class)
	}
	h.Nodes[0].Focus = true
	all := ancestors(append(slices.Clone(o.classes), o.bases...)...)
	h.addFolded(all, o.limit(choose(o.merge == nil, 9, 15)), matter...)
	if o.class == nil {
		h.derive(0, o.bases)
	}
	h.deriveAll()
	for i, c := range h.classes {
		if c != nil && ranked {
			if h.Nodes[i].Rank = o.rank(c); h.Nodes[i].Rank == 0 {
				h.Nodes[i].Notes = append(h.Nodes[i].Notes, failed("not searched"))
			}
		}
	}
	return h
}

func (o *order) result() diagram.Block {
	return diagram.Section{Heading: say("`{}.__mro__`", o.name), Body: o.chain(o.names()).Strong()}
}

func (o *order) steps() diagram.Block {
	if o.merge == nil {
		return nil
	}
	return diagram.Section{
		Heading: say("C3 for `{}`: take the first head that no list holds further back", o.merged),
		Body:    o.mergeTable(o.merge, o.rank),
	}
}

// reason is the sentence that says why the order is what it is.
func (o *order) reason() text {
	start := o.class
	if start == nil && len(o.bases) == 1 {
		start = o.bases[0]
	}
	for c := start; c != nil; c = c.BaseTypes()[0] {
		if overrider(c) != nil {
			return o.overridden(c)
		}
		if c.Bases.Len() != 1 {
			break
		}
	}
	switch {
	case len(o.bases) == 0:
		return say("`object` has no bases: every search ends there.")
	case o.merge == nil:
		return say("`{}` has a single line of ancestors, so the search goes straight up it, and ends at `object`.", o.name)
	}
	for n, step := range o.merge.Steps {
		for _, skipped := range step.Skipped {
			if skipped.Class.Base == nil {
				continue
			}
			waiting, list := o.className(skipped.Class), o.merge.Lists[skipped.BlockedBy]
			ahead := slices.DeleteFunc(slices.Clone(list[:slices.Index(list, skipped.Class)]),
				func(c *object.Type) bool { return slices.Contains(o.merge.Order[:n], c) })
			for _, c := range slices.Backward(ahead) {
				if c.IsSubtype(skipped.Class) {
					return say("`{}` waits for `{}`: a class never comes before one of its subclasses.", waiting, o.className(c))
				}
			}
			return say("`{}` waits for `{}`, to keep the order that they have in {}.", waiting, o.className(ahead[0]), o.listName(o.merge, skipped.BlockedBy))
		}
	}
	whose := say("The bases of `{}`", o.merged)
	if len(o.bases) == 1 {
		whose = say("The search goes straight up to `{}`. Its bases", o.merged)
	}
	return say("{} are searched from left to right, each followed by its own ancestors; `object` comes last.", whose)
}

func (o *order) overridden(c *object.Type) text {
	maker := overrider(c)
	who := say("`{}.mro()`", o.className(maker))
	if place := functionPlace(maker.Dict.GetString("mro")); place != "" {
		who = say("{} at `{}`", who, place)
	}
	usual := object.Linearize(c.BaseTypes())
	switch {
	case usual.Failed():
		return say("{} gave `{}` its order. C3 would have found none.", who, o.className(c))
	case slices.Equal(append([]*object.Type{c}, usual.Order...), c.MRO):
		return say("{} gave `{}` its order, which is the same as C3's.", who, o.className(c))
	}
	return say("{} gave `{}` its order, in place of C3's {}.", who, o.className(c), o.chain(o.classNames(append([]*object.Type{c}, usual.Order...))))
}

// caveat warns if a supposed class would not get this order, for a reason other than C3.
func (o *order) caveat() diagram.Block {
	if o.class != nil {
		return nil
	}
	warn := func(warning text) diagram.Block { return diagram.Callout{Tone: diagram.Bad, Body: warning} }
	scan := o.t.ScanMetaclasses(object.Nil, classValues(o.bases))
	if scan.Winner.IsNil() {
		return warn(say("The class statement would still fail, with a metaclass conflict: see `%metaclass`."))
	}
	if _, err := o.t.BestBase(classValues(o.bases)); err != nil {
		return warn(say("The class statement would still fail, with `{}`.", errorName(err)))
	}
	if _, owner := scan.Winner.AsType().Find(o.t.Intern("mro")); owner != nil && owner.Spec() == nil {
		return warn(say("The metaclass `{}` overrides `mro()`, so a real class may get another order.", o.className(owner)))
	}
	return nil
}

// footnote explains bases that are not those written, or says what else the argument may have meant.
func (o *order) footnote(about subject) diagram.Block {
	if o.class == nil {
		return nil
	}
	written := o.class.Dict.GetString("__orig_bases__")
	attribute, dotted := parseExpression(o.args).(*syntax.Attribute)
	switch _, entries := o.class.Find(o.t.Intern("__mro_entries__")); {
	case entries != nil && !about.instance.IsNil():
		return say("To see what it does as a base, put a comma after it: `%mro {},`", clip(o.args, longestName))
	case dotted && !about.instance.IsNil() && o.class.Slots.Call != nil:
		return say("To see whose `{}` wins, type `%mro {} {}`.", attribute.Attr, clip(o.sourceOf(attribute.Value), longestName), attribute.Attr)
	case written.Exact() == object.KindTuple:
		return say("The bases were written as `{}`, and `__mro_entries__` put classes in their place.", o.describe(written))
	}
	return nil
}

// drawAttribute shows which class of the order supplies an attribute.
func (o *order) drawAttribute(name string, about subject) *answer {
	key := o.t.Intern(name)
	name = clip(name, longestName)
	definers := slices.DeleteFunc(slices.Clone(o.classes), func(c *object.Type) bool { return c.Dict.GetStr(key).IsNil() })
	matter := definers[:min(len(definers), 4)]
	h, given := o.graph(true, matter...), o.graph(false, matter...)
	table := &diagram.Table{Columns: diagram.Heads("", "class", "", "", ""), Ruled: true}
	table.Columns[2].Head = code(name)
	for _, c := range o.classes {
		if _, drawn := h.index[c]; !drawn {
			continue
		}
		row := diagram.Cells(muted("{}", o.rank(c)), code(o.className(c)), muted("none"))
		if value := c.Dict.GetStr(key); !value.IsNil() {
			verdict := say("shadowed")
			if c == definers[0] {
				verdict, row.Tone, h.node(c).Tone = say("✓ wins").Strong(), diagram.Win, diagram.Win
			}
			row.Cells = append(row.Cells[:2], diagram.Cells(o.attribute(value), verdict, muted("`{}`", functionPlace(value))).Cells...)
			h.node(c).Notes = append(h.node(c).Notes, say("{} `{}`", choose(c == definers[0], "✓", "shadowed"), name))
			given.node(c).Notes = append(given.node(c).Notes, say("has `{}`", name))
		}
		table.Rows = append(table.Rows, row)
	}
	if hidden := len(o.classes) - len(table.Rows); hidden > 0 {
		table.Rows = append(table.Rows, diagram.Row{Note: o.more(hidden, "class")})
	}
	return &answer{
		View: diagram.View{
			Title:    say("Where `{}` gets `{}`", o.name, name),
			Sentence: o.whoWins(key, definers, about),
			Body:     diagram.Stack{diagram.Beside{&h.Graph, table, o.steps()}, o.caveat()},
		},
		question: say("Whose `{}` does `{}` use?", name, o.name),
		given:    &given.Graph,
	}
}

func (o *order) whoWins(key *object.Str, definers []*object.Type, about subject) text {
	var verdict, aside text
	name := clip(key.S, longestName)
	switch len(definers) {
	case 0:
		verdict = say("No class in the order of `{}` defines `{}`.", o.name, name)
	case 1:
		verdict = say("`{}` is the only class in the order that defines `{}`.", o.className(definers[0]), name)
	default:
		verdict = say("`{}.{}` wins: `{}` is searched before {}.", o.className(definers[0]), name, o.className(definers[0]), listed(o.classNames(definers[1:])))
	}
	if about.instance.IsHeap() && !about.instance.Header().OwnAttribute(key).IsNil() {
		aside = say("`{}` has its own `{}`: `%lookup` shows which is used.", o.describe(about.instance), name)
	} else if len(definers) == 0 && o.host.Globals().GetStr(key).Kind() == object.KindType {
		aside = say("To try both as bases, put a comma between them.")
	} else if o.class != nil && about.instance.IsNil() && len(definers) == 0 {
		if _, owner := o.class.Type().Find(key); owner != nil {
			aside = say("The metaclass `{}` does, for the class but not for its instances.", o.className(owner))
		}
	}
	return sentences(verdict, aside)
}
