package magics

import (
	"fmt"
	"slices"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
)

func metaclassMagic() *Magic {
	return view(Magic{
		Name:    "metaclass",
		Summary: "Who made this class?",
		Usage: []string{
			"%metaclass CLASS     its metaclass, and how that was chosen",
			"%metaclass OBJECT    the same for the object's class",
			"%metaclass A, B      what if these were the bases? No class is made",
		},
		Details: "A class statement starts from metaclass=, or else from the first base's metaclass. It then looks at\n" +
			"each base in turn, and keeps whichever metaclass derives from the other.",
		Example: "class Meta(type): pass\nclass Base(metaclass=Meta): pass\nclass Plain: pass\nclass Child(Plain, Base): pass\n%metaclass Child",
	}, drawMetaclass, nil)
}

// The lanes of a metaclass graph.
const (
	instanceLane = iota
	classLane
	metaclassLane
)

// A making is how a class, real or supposed, gets its metaclass.
type making struct {
	*scene
	subject
	name      string
	metaclass *object.Type          // nil after a conflict
	scan      *object.MetaclassScan // nil for a built-in class
}

func drawMetaclass(s *scene) (*answer, error) {
	if s.args == "" {
		return nil, UsageError("Give %metaclass a class or an object, as in %metaclass int, or bases, as in %metaclass A, B.")
	}
	about, err := s.evalSubject(s.args)
	if err != nil {
		return nil, err
	}
	if about.class == nil {
		return s.drawScan(s.t.ScanMetaclasses(object.Nil, classValues(about.bases))), nil
	}
	s.meet(about.class.MRO...)
	m := &making{scene: s, subject: about, name: s.className(about.class), metaclass: about.class.Type()}
	m.bases = about.class.BaseTypes()
	if origin := about.class.Origin; origin != nil {
		m.scan = choose(origin.Statement != nil, origin.Statement, origin.Call)
	}
	return m.draw(), nil
}

// drawScan shows the search for the metaclass of a class that was not made.
func (s *scene) drawScan(scan *object.MetaclassScan) *answer {
	m := &making{scene: s, name: choose(scan.Name == "", imagined, clip(scan.Name, longestName)), scan: scan}
	for _, base := range scan.Bases {
		if base.Kind() == object.KindType {
			m.bases = append(m.bases, base.AsType())
		}
	}
	s.meet(ancestors(m.bases...)...)
	if scan.Winner.Kind() == object.KindType {
		m.metaclass = scan.Winner.AsType()
	}
	return m.draw()
}

func (m *making) draw() *answer {
	a := &answer{question: say("What is the metaclass of `{}`?", m.name), given: m.puzzle()}
	var mend diagram.Block
	if m.metaclass == nil {
		a.Title, mend = say("Metaclass conflict in `{}`", m.name), m.mend()
	} else {
		a.Title = say("Metaclass of `{}`: `{}`", m.name, m.className(m.metaclass))
	}
	a.Sentence = sentences(m.introduce(m.subject), m.reason(), m.surprise())
	legend := diagram.Legend{
		{Link: diagram.SubclassOf, Meaning: say("subclass of (`__bases__`)")},
		{Link: diagram.InstanceOf, Tone: diagram.MetaTone, Meaning: say("instance of (`type(x)`)")},
	}
	a.Body = diagram.Beside{diagram.Stack{m.graph(), legend}, m.scanTable(), mend}
	return a
}

// rivals returns the two metaclasses that conflict.
func (m *making) rivals() []*object.Type {
	last := m.scan.Steps[len(m.scan.Steps)-1]
	return []*object.Type{last.Candidate, last.Metaclass}
}

// supplier returns the first base whose metaclass is meta, or Nil if it came from elsewhere.
func (m *making) supplier(meta *object.Type) object.Value {
	if m.scan.Source >= object.FromKeyword && m.scan.Start.Is(meta.Value()) {
		return object.Nil
	}
	for _, step := range m.scan.Steps {
		if step.Metaclass == meta {
			return step.Base
		}
	}
	return object.Nil
}

func (m *making) reason() text {
	scan := m.scan
	if m.metaclass == nil {
		asked := mapped(m.rivals(), func(meta *object.Type) text {
			switch base := m.supplier(meta); {
			case base.IsNil():
				return say("`{}` is asked for by name", m.className(meta))
			case base.Kind() != object.KindType:
				return say("the base `{}`, which is not a class, needs its type `{}`", m.describe(base), m.className(meta))
			default:
				return say("`{}` needs `{}`", m.describe(base), m.className(meta))
			}
		})
		return say("No metaclass suits: {}, {}, and neither derives from the other.", asked[0], asked[1])
	}
	meta := m.className(m.metaclass)
	switch {
	case m.class != nil && m.class == m.metaclass:
		return say("`{}` is its own metaclass: `type({}) is {}`, and so every chain of types ends here.", m.name, m.name, m.name)
	case scan == nil:
		return say("`{}` is built in. Like every class it is itself an object: an instance of `{}`.", m.name, meta)
	case scan.Start.Kind() != object.KindType:
		return say("`metaclass=` names `{}`, which is not a class and so is simply called. What it made is an instance of `{}`.", m.describe(scan.Start), meta)
	case !scan.Winner.Is(m.metaclass.Value()) && m.class.Origin.Call.Winner.Is(m.metaclass.Value()):
		return say("The class statement chose `{}`, but that had `{}` make the class.", m.describe(scan.Winner), meta)
	case !scan.Winner.Is(m.metaclass.Value()):
		return say("`{}` was made by `{}`; its `__class__` was set to `{}` later.", m.name, m.describe(m.class.Origin.Call.Winner), meta)
	}
	base := m.supplier(m.metaclass)
	allAlike := !slices.ContainsFunc(scan.Steps, func(step object.ScanStep) bool { return step.Metaclass != m.metaclass })
	switch {
	case scan.Source == object.FromKeyword && base.IsNil():
		return say("`{}` asks for `{}` with `metaclass=`{}.", m.name, meta, choose(len(scan.Steps) > 0, ", and no base needs a more derived one", ""))
	case scan.Source == object.FromCall && base.IsNil():
		return say("`{}` was made by calling `{}` with a name, bases and a namespace.", m.name, meta)
	case scan.Source >= object.FromKeyword:
		return say("`{}` was asked for, but the base `{}` has the more derived `{}`, which wins.", m.describe(scan.Start), m.describe(base), meta)
	case scan.Source == object.FromDefault:
		return say("`{}` names no metaclass and has no bases, so it gets the default, `{}`.", m.name, meta)
	case len(scan.Steps) == 1:
		return say("`{}` names no metaclass, so it gets `{}` from its base `{}`.", m.name, meta, m.describe(base))
	case allAlike:
		return say("`{}` names no metaclass, so it gets `{}`, which all its bases have.", m.name, meta)
	}
	return say("`{}` names no metaclass. It gets `{}` from `{}`: the most derived among those of its bases.", m.name, meta, m.describe(base))
}

// surprise speaks of what might be expected to have chosen the metaclass, but did not.
func (m *making) surprise() text {
	if m.class == nil || m.scan == nil {
		return nil
	}
	ignored := func(v object.Value) bool {
		return !v.IsNil() && !v.Is(m.metaclass.Value()) && m.scan.Source < object.FromKeyword
	}
	switch {
	case ignored(m.class.Dict.GetString("__metaclass__")):
		return say("Its `__metaclass__` has no effect in Python 3.")
	case m.scan.Source == object.FromDefault && m.ownClass(m.class) && ignored(m.host.Globals().GetString("__metaclass__")):
		return say("The global `__metaclass__` has no effect in Python 3.")
	case len(m.scan.Bases) > 0 && !slices.EqualFunc(m.scan.Bases, m.class.Bases.Items, object.Value.Is):
		return say("Its bases were replaced after that choice.")
	}
	return nil
}

func (m *making) scanTable() diagram.Block {
	if m.scan == nil || m.scan.Start.Kind() != object.KindType {
		return nil
	}
	table := &diagram.Table{Columns: diagram.Heads("look at", "it offers", ""), Ruled: true}
	winner, won := m.scan.Winner, false
	add := func(what text, offer *object.Type, outcome text) {
		chip := code(m.className(offer)).Marked(diagram.Padded)
		if !won && winner.Is(offer.Value()) {
			chip, won = diagram.Chip(m.className(offer), diagram.Win), true
		} else if winner.IsNil() && slices.Contains(m.rivals(), offer) {
			chip = diagram.Chip(m.className(offer), diagram.Bad)
		}
		table.Rows = append(table.Rows, diagram.Cells(what, chip, outcome))
	}
	first := muted("first candidate")
	if m.scan.Source < object.FromKeyword {
		table.Rows = append(table.Rows, diagram.Cells(code("metaclass="), muted("nothing").Marked(diagram.Padded)))
	}
	if source := m.scan.Source; source != object.FromFirstBase {
		add([...]text{object.FromDefault: say("the default"), object.FromKeyword: code("metaclass="), object.FromCall: say("the call")}[source], m.scan.Start.AsType(), first)
	}
	hidden := 0
	for i, step := range m.scan.Steps {
		candidate, outcome := m.className(step.Candidate), first
		switch {
		case step.Outcome == object.CandidateConflicts:
			outcome = failed("unrelated to `{}`", candidate)
		case step.Outcome == object.CandidateReplaced:
			outcome = say("more derived")
		case i >= m.limit(8):
			hidden++
			continue
		case i > 0 || m.scan.Source != object.FromFirstBase:
			outcome = choose(step.Candidate == step.Metaclass, muted("the same"), muted("`{}` derives from it", candidate))
		}
		add(say("base `{}`", m.describe(step.Base)), step.Metaclass, outcome)
	}
	if hidden > 0 {
		table.Rows = append(table.Rows, diagram.Row{Note: m.more(hidden, "base")})
	}
	return section("How it is chosen", table)
}

// family starts a graph with the class, as node 0, and its ancestors.
func (m *making) family() *hierarchy {
	h := m.newHierarchy()
	if m.class != nil {
		h.add(m.class)
	} else {
		h.addNode(diagram.Node{Name: m.name, Ghost: true, Notes: []text{say("not made")}})
	}
	h.Nodes[0].Focus = true
	// A base that brings a metaclass into the scan is never folded away.
	var matter []*object.Type
	for _, base := range m.bases {
		if len(matter) < 4 && !slices.ContainsFunc(matter, func(c *object.Type) bool { return c.Type() == base.Type() }) {
			matter = append(matter, base)
		}
	}
	h.addFolded(ancestors(m.bases...), m.limit(7), matter...)
	if m.class == nil {
		h.derive(0, m.bases)
	}
	return h
}

// puzzle shows the metaclass of each ancestor, but not of the class.
func (m *making) puzzle() diagram.Block {
	h := m.family()
	h.deriveAll()
	metaclasses := m.newHierarchy()
	for i, c := range h.classes {
		if c != nil && i > 0 {
			h.Nodes[i].Notes = []text{say("made by `{}`", m.className(c.Type()))}
			metaclasses.add(c.Type().MRO[:min(len(c.Type().MRO)-1, 6)]...)
		}
	}
	if m.scan != nil && m.scan.Source == object.FromKeyword {
		h.Nodes[0].Notes = []text{code("metaclass=" + m.describe(m.scan.Start))}
	}
	metaclasses.deriveAll()
	if len(h.Nodes) < 2 {
		return nil
	} else if len(metaclasses.Nodes) < 2 {
		return &h.Graph
	}
	return diagram.Beside{section("classes", &h.Graph), section("metaclasses", &metaclasses.Graph)}
}

func (m *making) graph() diagram.Block {
	h := m.family()
	h.Lanes = []string{instanceLane: "instances", classLane: "classes", metaclassLane: "metaclasses"}
	special := []*object.Type{m.metaclass}
	if m.metaclass == nil {
		special = m.rivals()
	}
	start := slices.Clone(special)
	for _, c := range h.classes {
		if c != nil {
			start = append(start, c.Type())
		}
	}
	above := closure(start, func(c *object.Type) []*object.Type { return append(c.BaseTypes(), c.Type()) })
	h.add(above[:min(len(above), m.limit(10))]...)
	h.add(m.t.Type(object.TypeType), m.t.Type(object.ObjectType))
	h.deriveAll()

	tones := map[*object.Type]diagram.Tone{m.t.Type(object.TypeType): diagram.Muted}
	for _, meta := range special {
		tones[meta], h.node(meta).Focus = choose(m.metaclass == nil, diagram.Bad, diagram.MetaTone), true
		h.node(meta).Tone = tones[meta]
	}
	for i, c := range h.classes {
		h.Nodes[i].Lane = choose(h.Nodes[i].Kind == diagram.Metaclass, metaclassLane, classLane)
		meta := choose(i == 0, m.metaclass, nil)
		if c != nil {
			meta = c.Type()
		}
		if to, drawn := h.index[meta]; drawn {
			if tones[meta] == diagram.Plain {
				tones[meta] = diagram.Series(1 + len(tones)%3)
			}
			h.Edges = append(h.Edges, diagram.Edge{From: i, To: to, Link: diagram.InstanceOf, Tone: tones[meta], Strong: i == 0})
		}
	}
	if !m.instance.IsNil() {
		from := h.addNode(diagram.Node{Name: m.instanceName(m.instance), Kind: diagram.Instance, Lane: instanceLane})
		h.Edges = append(h.Edges, diagram.Edge{From: from, To: 0, Link: diagram.InstanceOf, Tone: diagram.MetaTone, Strong: true})
	}
	return &h.Graph
}

// mend returns code that makes the class with a metaclass that suits every base.
func (m *making) mend() diagram.Block {
	if len(m.bases) < len(m.scan.Bases) {
		return nil
	}
	offers := append([]*object.Type{m.scan.Start.AsType()}, mapped(m.bases, func(c *object.Type) *object.Type { return c.Type() })...)
	var needed []*object.Type
	for _, meta := range offers {
		if !slices.ContainsFunc(needed, func(c *object.Type) bool { return c.IsSubtype(meta) }) {
			needed = append(slices.DeleteFunc(needed, meta.IsSubtype), meta)
		}
	}
	spell := func(meta *object.Type) string {
		if i := slices.IndexFunc(m.bases, func(c *object.Type) bool { return c.Type() == meta }); i >= 0 && m.variable(meta.Value()) == "" &&
			m.host.Globals().GetString(meta.ModuleName()).Kind() != object.KindModule {
			return "type(" + m.spelling(m.bases[i]) + ")"
		}
		return m.spelling(meta)
	}
	written := m.headerAt(m.scan.Place, m.name, m.bases)
	if len(needed) == 1 {
		return section("Name the metaclass that derives from both", diagram.Listing(m.classLine(written, m.bases, spell(needed[0]))))
	}
	arranged := workingOrder(needed)
	if _, err := m.t.BestBase(classValues(needed)); err != nil || arranged == nil {
		return diagram.Callout{Tone: diagram.Bad, Body: say("No class can derive from {}, so one of the bases must go.", listed(m.classNames(needed)))}
	}
	joined := m.name + "Meta"
	for !m.host.Globals().GetString(joined).IsNil() {
		joined = "Joined" + joined
	}
	return section("Make a metaclass that derives from "+choose(len(needed) == 2, "both", "them all"), diagram.Listing(fmt.Sprintf("class %s(%s): pass\n%s",
		joined, strings.Join(shortened(mapped(arranged, spell), 12), ", "), m.classLine(written, m.bases, joined))))
}
