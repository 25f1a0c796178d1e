package magics

import (
	"slices"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/py2"
)

// inPython2 returns what a view draws under Python 2.7.
func inPython2(name string) drawFunc {
	own := map[string]drawFunc{"mro": drawOldMRO, "metaclass": drawOldMetaclass, "build": drawOldBuild, "layout": drawOldLayout}[name]
	if own != nil {
		return own
	}
	why := "it draws Python 3's rules, which know nothing of classic classes, unbound methods or __cmp__"
	switch name {
	case "compare":
		why = "it needs both Pythons, so use it in the Python 3 kernel"
	case "dis":
		why = "obtype does not run 2.7's bytecode"
	case "refs", "heap":
		why = "it draws objects as Python 3 keeps them"
	}
	return func(*scene) (*answer, error) {
		return nil, Usagef("This view does not apply to Python 2.7: %s. Here there are %%mro, %%metaclass, %%%%build and %%layout.", why)
	}
}

func drawOldMRO(s *scene) (*answer, error) {
	if s.args == "" {
		return drawMRO(s)
	}
	expression, attribute := splitName(s.args)
	about, err := s.evalOldSubject(expression)
	if err != nil {
		return nil, err
	}
	c := about.class
	s.meet(c.MRO...)
	o := &order{scene: s, class: c, name: s.className(c), classes: c.MRO, bases: c.BaseTypes()}
	reason, beside := o.oldReason()
	if attribute != "" {
		return o.drawAttribute(attribute, about), nil
	}
	return &answer{
		View: diagram.View{Title: o.title(), Sentence: sentences(s.introduce(about), reason),
			Body: diagram.Beside{&o.graph(true).Graph, beside}},
		question: say("In what order are the classes of `{}` searched?", o.name), given: &o.graph(false).Graph,
	}, nil
}

func (s *scene) evalOldSubject(expression string) (subject, error) {
	about, err := s.evalSubject(expression)
	if err == nil && about.class == nil {
		err = UsageError("Under Python 2.7, give one class or object: make the class first.")
	}
	return about, err
}

func (o *order) oldReason() (text, diagram.Block) {
	c := o.class
	if !c.Classic {
		if o.findMerge(c); !slices.ContainsFunc(c.MRO, func(c *object.Type) bool { return c.Classic }) || overrider(c) != nil {
			return o.reason(), diagram.Stack{o.result(), o.steps()}
		}
		return say("`{}` is new-style, so C3 orders it. Each classic base brings its depth-first order to the merge.", o.name), diagram.Stack{o.result(), o.steps()}
	}
	blocks := diagram.Stack{section("Depth first, from left to right", o.chain(o.names()).Strong())}
	reason := say("`{}` is a classic class: each base is searched with all its ancestors before the next.", o.name)
	modern := byC3(c, map[*object.Type][]*object.Type{})
	switch {
	case modern == nil:
		return sentences(reason, say("C3 would find no order for it, so it could not be new-style.")), blocks
	case slices.Equal(modern, c.MRO):
		return sentences(reason, say("C3 would give the same order.")), blocks
	}
	at := 0
	for modern[at] == c.MRO[at] {
		at++
	}
	return sentences(reason, say("So `{}` comes before `{}`, where C3 would have it wait.", o.className(c.MRO[at]), o.className(modern[at]))),
		append(blocks, section("By C3, if it were new-style", o.chain(append(o.classNames(modern), "object"))))
}

// byC3 returns the order that a classic class would have if it and its ancestors were new-style, or nil.
func byC3(c *object.Type, known map[*object.Type][]*object.Type) []*object.Type {
	if order, ok := known[c]; ok {
		return order
	}
	known[c] = nil
	orders := mapped(c.BaseTypes(), func(base *object.Type) []*object.Type { return byC3(base, known) })
	if m := object.MergeOrders(c.BaseTypes(), orders); !m.Failed() && !slices.ContainsFunc(orders, func(o []*object.Type) bool { return o == nil }) {
		known[c] = append([]*object.Type{c}, m.Order...)
	}
	return known[c]
}

// searchSteps holds 2.7's four places to find a metaclass.
var searchSteps = [...]struct {
	source object.MetaclassSource
	place  string
}{
	{object.FromBody, "`__metaclass__` in the body"}, {object.FromFirstBase, "the class of the first base"},
	{object.FromGlobal, "the module's `__metaclass__`"}, {object.FromDefault, "the default"},
}

// search returns the table of the four steps, and the place that decided.
func (s *scene) search(scan *object.MetaclassScan) (table *diagram.Table, place text) {
	table = &diagram.Table{Columns: diagram.Heads("", "look at", "it offers", ""), Ruled: true}
	for i, step := range searchSteps {
		row := diagram.Cells(muted("{}", i+1), say(step.place), choose(place == nil, muted("nothing"), muted("not asked")))
		if step.source == scan.Source {
			place = say(step.place)
			row = diagram.Cells(muted("{}", i+1), place, code(s.describe(scan.Start)).Strong(), say("✓ is called").Strong())
			row.Tone = diagram.Win
		}
		table.Rows = append(table.Rows, row)
	}
	return table, place
}

// handOver says how the metaclass that the search found differs from the one that made c.
func (s *scene) handOver(scan *object.MetaclassScan, c *object.Type) text {
	meta := c.Type()
	base := slices.IndexFunc(c.Bases.Items, func(base object.Value) bool { return s.t.TypeOf(base) == meta })
	switch {
	case scan.Start.Is(meta.Value()):
		return nil
	case scan.Start.Kind() != object.KindType:
		return say("That is not a class, and is simply called; what it made is an instance of `{}`.", s.className(meta))
	case base >= 0:
		return say("It hands over to `{}`, which the base `{}` needs.", s.className(meta), s.describe(c.Bases.Items[base]))
	}
	return say("The class is now an instance of `{}`.", s.className(meta))
}

func drawOldMetaclass(s *scene) (*answer, error) {
	if s.args == "" {
		return drawMetaclass(s)
	}
	about, err := s.evalOldSubject(s.args)
	if err != nil {
		return nil, err
	}
	c := about.class
	s.meet(c.MRO...)
	m := &making{scene: s, subject: about, name: s.className(c), metaclass: c.Type()}
	m.bases = c.BaseTypes()
	if c.Origin == nil {
		return m.draw(), nil
	}
	a := m.draw()
	reason, table := say("`{}` was made by a call, not by a class statement, so there was no search.", m.name), diagram.Block(nil)
	if scan := c.Origin.Statement; scan != nil {
		steps, place := s.search(scan)
		reason = sentences(say("Python 2.7 looks in four places, and {} gives `{}`.", place, s.describe(scan.Start)), s.handOver(scan, c))
		table = section("How it is chosen", steps)
	}
	if c.Classic && !about.instance.IsNil() {
		reason = sentences(reason, say("`__class__` leads from the instance to `{}`; its `type()` is `instance`.", m.name))
	}
	a.Sentence, a.Body = sentences(s.introduce(about), reason), diagram.Stack{a.Body, table}
	return a, nil
}

// oldBuild is one class statement, as an observer saw it.
type oldBuild struct {
	statement *object.ClassStatement
	names     []string
	calls     []object.Event
	end       *object.Return
	depth     int
}

// oldBuilds observes the outermost class statements.
type oldBuilds struct {
	all   []*oldBuild
	open  *oldBuild
	depth int
}

// Observe implements object.Observer.
func (b *oldBuilds) Observe(_ *object.Thread, event object.Event) {
	const mostKept = 40
	switch e := event.(type) {
	case *object.ClassStatement:
		if b.open == nil {
			b.open = &oldBuild{statement: e, depth: b.depth}
			b.all = append(b.all[max(len(b.all)-mostKept, 0):], b.open)
		}
	case *object.Call, *object.SlotUse, *object.ClassBody:
		b.depth++
	case *object.Return:
		if b.depth--; b.open != nil && b.depth < b.open.depth {
			b.open.end, b.open = e, nil
		}
	}
	if b.open == nil || b.open.statement.Scan == nil || len(b.open.calls) >= mostKept {
		return
	}
	switch e := event.(type) {
	case *object.MetaclassScan:
		if e == b.open.statement.Scan {
			b.open.names = namesIn(b.open.statement.Namespace)
		} else if !e.Winner.Is(e.Start) {
			b.open.calls = append(b.open.calls, e)
		}
	case *py2.HandOver, *object.Merge:
		b.open.calls = append(b.open.calls, e)
	case *object.Call:
		if e.Callee.Kind() == object.KindFunction {
			b.open.calls = append(b.open.calls, e.Callee.Function())
		}
	}
}

func drawOldBuild(s *scene) (*answer, error) {
	builds := &oldBuilds{}
	err := func() error {
		defer s.t.Observe(s.t.Observe(builds))
		return s.host.Exec(s.body)
	}()
	if s.interrupted(err) || len(builds.all) == 0 && err != nil {
		return nil, err
	} else if len(builds.all) == 0 {
		return nil, UsageError("The cell ran, but had no class statement. Put one under %%build.")
	}
	b := builds.all[len(builds.all)-1]
	scan, name, y := b.statement.Scan, clip(b.statement.Name.S, longestName), &story{scene: s}
	a := &answer{question: say("What runs when `{}` is built, and in what order?", name), given: s.givenCell()}
	if scan == nil || b.end == nil {
		return nil, err
	}
	table, place := s.search(scan)
	y.resolution(b.statement, 0)
	y.body(0, b.names, nil, b.statement.Place)
	y.add(0, say("Choose the metaclass"), diagram.Muted, say("`{}`   {}", s.describe(scan.Start), muted("from {}", place)), "")
	y.add(0, say("Call `{}`", s.describe(scan.Start)), diagram.MetaTone, muted("with the name, the bases and the namespace"), "")
	for _, event := range b.calls {
		y.oldStep(event)
	}
	a.Title = say("How the class `{}` was built", name)
	a.Sentence = say("In Python 2.7 the body of `{}` runs first. Only then is the metaclass chosen: {} gives `{}`.", name, place, s.describe(scan.Start))
	if b.end.Err != nil {
		a.Title = say("Why the class `{}` was not built", name)
		y.add(0, say("Raise"), diagram.Bad, failed("`{}`", errorName(b.end.Err)), "")
	} else if made := b.end.Result; made.Kind() == object.KindType {
		a.Sentence = sentences(a.Sentence, s.handOver(scan, made.AsType()))
	}
	a.Body = diagram.Stack{y.timeline(36), section("The search for the metaclass", table)}
	if len(builds.all) > 1 {
		a.Body = diagram.Stack{a.Body, diagram.Note(say("This is the last class statement of the cell."))}
	}
	return a, err
}

func (y *story) oldStep(event object.Event) {
	switch e := event.(type) {
	case *object.Function:
		y.add(1, code(functionName(e)), diagram.MetaTone, nil, functionPlace(e.Value()))
	case *py2.HandOver:
		y.add(1, say("Hand over to `{}`", y.describe(e.Metaclass)), diagram.MetaTone, muted("the base `{}` is not classic", y.describe(e.Base)), "")
	case *object.MetaclassScan:
		if e.Winner.IsNil() {
			y.choice(e, 1)
		} else {
			y.add(1, say("Hand over to `{}`", y.describe(e.Winner)), diagram.MetaTone, muted("a base has this more derived metaclass"), "")
		}
	case *object.Merge:
		order := choose(e.Failed(), failed("there is none"), y.chain(append([]string{clip(e.Name, longestName)}, y.classNames(e.Order)...)))
		y.add(1, say("Work out the MRO"), diagram.Muted, order, "")
	}
}
