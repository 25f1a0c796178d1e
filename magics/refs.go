package magics

import (
	"slices"

	"obtype/magics/diagram"
	"obtype/runtime/heap"
	"obtype/runtime/object"
)

func refsMagic() *Magic {
	return view(Magic{
		Name:    "refs",
		Summary: "Who keeps this alive?",
		Usage:   []string{"%refs OBJECT"},
		Details: "Shows each holder of the object. They add up to its reference count; sys.getrefcount says one more, for\n" +
			"its own argument.",
		Example: "box = []\nshelf = [box, box]\n%refs box",
	}, drawRefs, nil)
}

func (s *scene) referenceCount(v object.Value) text {
	if heap.IsImmortal(s.t, v) {
		return say("`{}` (immortal)", heap.ImmortalCount)
	}
	return integer(heap.Of(s.t).Count(s.t, v))
}

func drawRefs(s *scene) (*answer, error) {
	if s.args == "" {
		return nil, UsageError("Give %refs an object, as in %refs x.")
	}
	v, err := s.eval(s.args)
	if err != nil {
		return nil, err
	}
	what := code(clip(s.args, longestName))
	a := &answer{question: say("How many references does {} have, and who holds them?", what)}
	a.Title = say("Who holds {}", what)
	if heap.IsImmortal(s.t, v) {
		a.Sentence = say("It is immortal: Python 3.12 does not count references to it, and leaves its count at `{}`.", heap.ImmortalCount)
		a.Body = diagram.Records{s.objectRecord(v, say("immortal"))}
		return a, nil
	}
	holders, weak := heap.Of(s.t).Holders(s.t, v), heap.Of(s.t).RefsTo(s.t, v)
	u, inCycle := s.survey(), s.reachedFrom(v)
	// The learner's own holders come first, since the rest may be folded.
	known := func(h heap.Holder) int {
		_, near := u.steps[h.Object.ID()]
		return choose(h.Object.Is(s.host.Globals().Value()), 0, choose(near || !u.owners[h.Object.ID()].IsNil(), 1, 2))
	}
	slices.SortStableFunc(holders, func(a, b heap.Holder) int { return known(a) - known(b) })

	shown := holders[:min(len(holders), s.limit(7))]
	shownWeak := weak[:min(len(weak), 3)]
	folded := len(holders) > len(shown)
	target := len(shown) + len(shownWeak) + choose(folded, 1, 0)
	var records diagram.Records
	total, cycles, rest := 0, 0, 0
	for i, h := range holders {
		total += h.Count
		cyclic := h.InCycle || inCycle[h.Object.ID()]
		if cycles += choose(cyclic, h.Count, 0); i < len(shown) {
			records = append(records, u.holderRecord(h, v, target, cyclic))
		} else {
			rest += h.Count
		}
	}
	if folded {
		records = append(records, diagram.Record{Root: true, Title: say("{} more", len(holders)-len(shown)), Note: choose(s.all, nil, say("`--all` shows more")),
			Frame: diagram.Box{Tone: diagram.Muted, Dashed: true},
			Slots: []diagram.Slot{{Value: muted("+{}", rest), Points: true, Target: target, Link: diagram.PointsAt}}})
	}
	for _, ref := range shownWeak {
		records = append(records, diagram.Record{Root: true, Title: u.title(ref.Value()), Frame: diagram.Box{Tone: diagram.Muted, Dashed: true},
			Slots: []diagram.Slot{{Value: muted("weak: +0"), Points: true, Target: target, Link: diagram.WeaklyAt, Tone: diagram.Muted}}})
	}
	subject := s.objectRecord(v, nil)
	subject.Frame.Strong, subject.Slots = true, []diagram.Slot{{Key: code("ob_refcnt"), Value: integer(total).Strong()}}
	a.Body, a.Sentence = append(records, subject), refsSentence(total, len(holders), cycles, len(weak))
	if i := slices.IndexFunc(holders, func(h heap.Holder) bool { return u.keeper(h.Object) != "" }); i >= 0 {
		a.Sentence = say("{} The traceback of `{}` keeps the variables of a call alive.", a.Sentence, u.keeper(holders[i].Object))
	}
	return a, nil
}

func refsSentence(total, holders, cycles, weak int) text {
	sentence := say("It has {}, from {}.", counted(total, "reference"), counted(holders, "holder"))
	switch {
	case total == 0:
		sentence = say("Nothing holds it, so it ends with this line.")
	case cycles > 0:
		sentence = say("{} A cycle holds {} of them, so only the collector can free it, once nothing else leads to the cycle.", sentence, cycles)
	default:
		sentence = say("{} It ends when the last one lets go.", sentence)
	}
	if weak > 0 {
		return say("{} Its {} {} not count.", sentence, choose(weak == 1, "weak reference", counted(weak, "weak reference")), choose(weak == 1, "does", "do"))
	}
	return sentence
}

// reachedFrom returns the ids of the objects that v keeps alive, other than by way of modules.
func (s *scene) reachedFrom(v object.Value) map[int]bool {
	const mostObjects = 100_000
	reached, globals := map[int]bool{}, s.host.Globals().Value()
	for queue := []object.Value{v}; len(queue) > 0 && len(reached) < mostObjects; queue = queue[1:] {
		for _, next := range heap.Of(s.t).Referents(s.t, queue[0]) {
			ofModule := next.Is(globals) || next.Kind() == object.KindDict && !next.Dict().GetString("__spec__").IsNil()
			if next.IsHeap() && next.Exact() != object.KindStr && !ofModule && !s.isScenery(next) && !reached[next.ID()] && len(reached) < mostObjects {
				reached[next.ID()], queue = true, append(queue, next)
			}
		}
	}
	return reached
}

// objectRecord starts a box for an object, titled with its value or else its class.
func (s *scene) objectRecord(v object.Value, note text) diagram.Record {
	node := diagram.Node{Name: s.className(s.t.TypeOf(v)), Kind: diagram.Instance}
	_, isLiteral := literal(v)
	switch kind := v.Exact(); {
	case v.Kind() == object.KindType:
		node, note = s.classNode(v.AsType()), diagram.Join(", ", say("class"), note)
	case isLiteral:
		node.Name, note = s.describe(v), diagram.Join(", ", diagram.Words(node.Name), note)
	case kind == object.KindFunction || kind == object.KindModule || kind == object.KindBuiltin || kind == object.KindMethod:
		node.Name = s.describe(v)
	case s.t.TypeOf(v).Spec() == nil:
		note = sentences(say("instance"), note)
	}
	return diagram.Record{Title: code(node.Name), Note: note, Frame: *node.Frame()}
}

// keeper returns the exception whose traceback holds a frame, or "".
func (u *survey) keeper(frame object.Value) string {
	if frame.Kind() != object.KindFrame {
		return ""
	}
	v := u.steps[frame.ID()].from
	for v.Kind() == object.KindTraceback {
		v = u.steps[v.ID()].from
	}
	return choose(v.Kind() == object.KindException, u.path(v), "")
}

func (u *survey) title(v object.Value) text {
	if path := u.path(v); path != "" {
		return code(path)
	}
	return say("a `{}`", u.className(u.t.TypeOf(v)))
}

// isOrderOf reports whether tuple is the MRO of class.
func isOrderOf(class, tuple object.Value) bool {
	return class.Kind() == object.KindType && tuple.Exact() == object.KindTuple &&
		slices.EqualFunc(tuple.Tuple().Items, class.AsType().MRO, func(item object.Value, c *object.Type) bool { return item.Is(c.Value()) })
}

// holderRecord shows one holder of v, with a slot for each of its references.
func (u *survey) holderRecord(h heap.Holder, v object.Value, target int, cyclic bool) diagram.Record {
	record := diagram.Record{Root: true, Frame: diagram.Box{Tone: diagram.Muted}}
	holder, variables := h.Object, false
	if owner := u.owners[holder.ID()]; !holder.IsNil() && !owner.IsNil() && u.path(holder) == "" {
		holder, variables = owner, true
	}
	switch {
	case holder.IsNil():
		record.Title = say("Python itself")
	case h.Object.Is(u.host.Globals().Value()):
		record.Title, variables = say("your variables"), true
	case h.Object.Is(u.t.Builtins.Value()):
		record.Title, variables = say("built-in names"), true
	case holder.Kind() == object.KindFrame:
		record.Title = say("a call of `{}`", clip(object.As[object.Frame](holder).Code.QualName, longestValue))
		if keeper := u.keeper(holder); keeper != "" {
			record.Note = say("kept by `{}`", keeper)
		}
	default:
		record.Title, record.Frame = u.title(holder), u.objectRecord(holder, nil).Frame
		if u.path(holder) == "" && isOrderOf(v, holder) {
			record.Title = code(u.className(v.AsType()) + ".__mro__")
		}
		if u.path(holder) != "" {
			record.Note = diagram.Words(u.className(u.t.TypeOf(holder)))
		} else if outer := u.container(holder); outer != "" && !isOrderOf(v, holder) {
			record.Note = say("inside `{}`", outer)
		}
	}
	tone := choose(cyclic, diagram.Bad, diagram.Plain)
	if cyclic {
		record.Note = diagram.Join(", ", record.Note, say(choose(h.InCycle, "garbage in a cycle", "in a cycle")).In(diagram.Bad))
	}
	add := func(key text, count int) {
		record.Slots = append(record.Slots, diagram.Slot{Key: key, Value: muted("+{}", count), Points: true, Target: target, Link: diagram.PointsAt, Tone: tone})
	}
	left := h.Count
	if h.Object.IsHeap() && v.Kind() == object.KindDict && h.Object.Header().ExistingDict() == v.Dict() {
		add(code("__dict__"), 1)
		left--
	}
	for l := range u.links(h.Object) {
		if left == 0 || len(record.Slots) >= u.limit(4) {
			break
		}
		if variables && l.key.Kind() == object.KindStr {
			l.name = l.key.Str().S
		}
		if l.value.Is(v) && l.role != hiddenRole {
			add(choose(l.role != "" && holder.Kind() != object.KindFrame, diagram.Words(l.role), code(u.linkLabel(l))), 1)
			left--
		}
	}
	if left > 0 {
		add(muted(choose(left == h.Count, "inside it", "and more")), left)
	}
	return record
}
