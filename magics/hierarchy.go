package magics

import (
	"slices"
	"strconv"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/py2"
)

// A hierarchy is a graph of classes under construction.
type hierarchy struct {
	diagram.Graph
	*scene
	classes []*object.Type // by node; nil for a node that is not a class
	index   map[*object.Type]int
	folded  int // the node that stands for classes left out, or -1
}

func (s *scene) newHierarchy() *hierarchy {
	return &hierarchy{scene: s, index: map[*object.Type]int{}, folded: -1}
}

func (s *scene) classNode(c *object.Type) diagram.Node {
	node := diagram.Node{Name: s.className(c), Builtin: c.Spec() != nil}
	if c.InstanceKind() == object.KindType {
		node.Kind = diagram.Metaclass
	}
	if place := s.classPlace(c); place != "" {
		node.Notes = []text{code(place)}
	}
	return node
}

func (h *hierarchy) addNode(node diagram.Node) int {
	h.Nodes, h.classes = append(h.Nodes, node), append(h.classes, nil)
	return len(h.Nodes) - 1
}

// add gives each class a node, unless it has one.
func (h *hierarchy) add(classes ...*object.Type) {
	h.meet(classes...)
	for _, c := range classes {
		if _, present := h.index[c]; !present {
			h.index[c] = h.addNode(h.classNode(c))
			h.classes[h.index[c]] = c
		}
	}
}

// addFolded adds the first of classes, up to limit, and those that matter; one node stands for the rest.
func (h *hierarchy) addFolded(classes []*object.Type, limit int, matter ...*object.Type) {
	hidden := 0
	for i, c := range classes {
		if len(classes) <= limit || i < limit-3 || c.Base == nil || slices.Contains(matter, c) {
			h.add(c)
		} else {
			hidden++
		}
	}
	if hidden > 0 {
		h.folded = h.addNode(diagram.Node{Name: strconv.Itoa(hidden) + " more", Ghost: true, Tone: diagram.Muted})
		if !h.all {
			h.Nodes[h.folded].Notes = []text{say("`--all` shows more")}
		}
		if root := slices.IndexFunc(classes, func(c *object.Type) bool { return c.Base == nil }); root >= 0 {
			h.derive(h.folded, classes[root:root+1])
		}
	}
}

// node returns the node of c, or a spare one if c is not drawn.
func (h *hierarchy) node(c *object.Type) *diagram.Node {
	if i, present := h.index[c]; present {
		return &h.Nodes[i]
	}
	return &diagram.Node{}
}

// derive draws the arrows from a node to its bases.
func (h *hierarchy) derive(from int, bases []*object.Type) {
	toFold := h.folded >= 0
	for _, base := range bases {
		if to, present := h.index[base]; present {
			h.Edges = append(h.Edges, diagram.Edge{From: from, To: to})
		} else if toFold {
			h.Edges, toFold = append(h.Edges, diagram.Edge{From: from, To: h.folded}), false
		}
	}
}

// deriveAll draws the arrows from every class to its bases.
func (h *hierarchy) deriveAll() {
	for i, c := range h.classes {
		if c != nil {
			h.derive(i, c.BaseTypes())
		}
	}
}

// ancestors returns classes and everything that they derive from, nearest first.
func ancestors(classes ...*object.Type) []*object.Type {
	return closure(classes, (*object.Type).BaseTypes)
}

// closure returns start and all that next leads to, breadth first and each once.
func closure(start []*object.Type, next func(*object.Type) []*object.Type) []*object.Type {
	var all []*object.Type
	seen := map[*object.Type]bool{}
	add := func(classes []*object.Type) {
		for _, c := range classes {
			if !seen[c] {
				seen[c], all = true, append(all, c)
			}
		}
	}
	add(start)
	for i := 0; i < len(all); i++ {
		add(next(all[i]))
	}
	return all
}

// subject is what a view about a class was given: the class, an instance of it, or a list of bases.
type subject struct {
	class    *object.Type
	instance object.Value
	bases    []*object.Type
}

func (s *scene) evalSubject(expression string) (subject, error) {
	isList := len(topLevel(expression, ',')) > 0
	v, err := s.eval(choose(isList, "("+expression+")", expression))
	switch {
	case err != nil:
		return subject{}, err
	case v.Kind() == object.KindType:
		return subject{class: v.AsType()}, nil
	}
	notClass := func(item object.Value) bool { return item.Kind() != object.KindType }
	if v.Exact() != object.KindTuple || !isList && (v.Tuple().Len() == 0 || slices.ContainsFunc(v.Tuple().Items, notClass)) {
		return subject{class: py2.ClassOf(s.t, v), instance: v}, nil
	}
	bases, err := s.t.ResolveBases(v.Tuple())
	if err != nil {
		return subject{}, err
	}
	if i := slices.IndexFunc(bases.Items, notClass); i >= 0 {
		return subject{}, Usagef("Bases must be classes, and %s is not one. Give one class or object, or several classes with commas between them.", s.describe(bases.Items[i]))
	}
	if bases.Len() == 0 {
		return subject{bases: []*object.Type{s.t.Type(object.ObjectType)}}, nil
	}
	return subject{bases: mapped(bases.Items, object.Value.AsType)}, nil
}

// introduce says that an instance stands for its class.
func (s *scene) introduce(about subject) text {
	if about.instance.IsNil() {
		return nil
	}
	if v := about.instance; v.Kind() == object.KindFunction && wrapped(v.Function()).Kind() == object.KindType {
		return say("`{}` is a function, which a decorator has put in place of the class; that is now `{}.__wrapped__`.", s.instanceName(v), s.instanceName(v))
	}
	return say("`{}` is an instance of `{}`.", s.instanceName(about.instance), s.className(about.class))
}

// spelling returns how code in __main__ can refer to a class.
func (s *scene) spelling(c *object.Type) string {
	if name := s.variable(c.Value()); name != "" && !s.host.Globals().GetString(c.ShortName()).Is(c.Value()) {
		return name
	} else if name != "" || s.ownClass(c) {
		return clip(c.ShortName(), longestName)
	}
	return c.FullName()
}

func classValues(classes []*object.Type) []object.Value {
	return mapped(classes, func(c *object.Type) object.Value { return c.Value() })
}

// imagined is the name of a class that a view only supposes.
const imagined = "New"
