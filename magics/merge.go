package magics

import (
	"slices"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/object"
)

func (s *scene) listName(m *object.Merge, list int) text {
	if list == len(m.Bases) {
		return say("the bases")
	}
	return say("`{}.__mro__`", s.className(m.Bases[list]))
}

// eachStep yields each step of a merge with what is left of the lists before it.
func eachStep(m *object.Merge, visit func(n int, step object.MergeStep, rest [][]*object.Type)) {
	rest := slices.Clone(m.Lists)
	for n, step := range m.Steps {
		visit(n, step, rest)
		for i, list := range rest {
			if len(list) > 0 && list[0] == step.Taken {
				rest[i] = list[1:]
			}
		}
	}
}

// mergeTable shows a run of C3, a step to a row.
func (s *scene) mergeTable(m *object.Merge, rank func(*object.Type) int) diagram.Block {
	table := &diagram.Table{Ruled: true}
	var shown []int
	for list := range m.Lists {
		if list < min(s.limit(4), 6) || list == len(m.Bases) {
			shown, table.Columns = append(shown, list), append(table.Columns, diagram.Column{Head: s.listName(m, list)})
		}
	}
	table.Columns = append(table.Columns, diagram.Heads("take")...)
	limit, last := s.limit(12), len(m.Steps)-1
	eachStep(m, func(n int, step object.MergeStep, rest [][]*object.Type) {
		if n == limit && n < last {
			table.Rows = append(table.Rows, diagram.Row{Note: s.more(last-limit, "step")})
		}
		if n >= limit && n < last {
			return
		}
		cells := mapped(shown, func(list int) text { return s.mergeCell(rest[list], list, step, choose(n == 0, 5, 4)) })
		if step.Taken == nil {
			cells = append(cells, failed("none").Strong())
		} else {
			cells = append(cells, say("`{}`\u00a0`{}`", rank(step.Taken), s.className(step.Taken)).Strong())
		}
		row := diagram.Cells(cells...)
		var notes []text
		for _, skipped := range step.Skipped {
			// A head that waits as it did in the step before needs no second note.
			again := n > 0 && step.Taken != nil && slices.Contains(m.Steps[n-1].Skipped, skipped)
			if !again && len(notes) < 3 {
				notes = append(notes, failed("`{}` must wait: it is further back in {}", s.className(skipped.Class), s.listName(m, skipped.BlockedBy)))
			}
		}
		row.Note = diagram.Join("\n", notes...)
		table.Rows = append(table.Rows, row)
	})
	var folded diagram.Block
	if hidden := len(m.Lists) - len(shown); hidden > 0 {
		folded = diagram.Note(say("The lists of {} are not shown.", counted(hidden, "further base")))
	}
	return diagram.Stack{table, folded}
}

// mergeCell shows what is left of one list: its first few classes, and any that block a head.
func (s *scene) mergeCell(rest []*object.Type, list int, step object.MergeStep, few int) text {
	var chips []text
	for i, c := range rest {
		blamed := (i == 0 || len(step.Skipped) < 50) && slices.ContainsFunc(step.Skipped, func(h object.SkippedHead) bool {
			return h.Class == c && choose(i == 0, step.Taken == nil || list < step.From, list == h.BlockedBy)
		})
		switch {
		case i == 0 && c == step.Taken:
			chips = append(chips, diagram.Chip(s.className(c), diagram.Win))
		case blamed:
			chips = append(chips, diagram.Chip(s.className(c), diagram.Bad))
		case i < few || len(rest) == few+1:
			chips = append(chips, muted("`{}`", s.className(c)).Marked(diagram.Padded))
		case chips[len(chips)-1].String() != "…":
			chips = append(chips, muted("…"))
		}
	}
	return diagram.Join(" ", chips...)
}

// A demand is that one class come before another, made by a list of a merge.
type demand struct {
	first, second *object.Type
	list          int
}

// contradiction follows what blocked each head in the last step until it comes round again.
func contradiction(m *object.Merge) (cycle []demand) {
	eachStep(m, func(_ int, step object.MergeStep, rest [][]*object.Type) {
		for waiting := m.Stuck[0]; step.Taken == nil; {
			if i := slices.IndexFunc(cycle, func(d demand) bool { return d.second == waiting }); i >= 0 {
				cycle = cycle[i:]
				slices.Reverse(cycle)
				return
			}
			list := step.Skipped[slices.IndexFunc(step.Skipped, func(h object.SkippedHead) bool { return h.Class == waiting })].BlockedBy
			cycle = append(cycle, demand{rest[list][0], waiting, list})
			waiting = rest[list][0]
		}
	})
	return cycle
}

// cause returns the reason for a demand, and the class statement that made it.
func (s *scene) cause(m *object.Merge, d demand) (text, object.Place) {
	switch {
	case d.list == len(m.Bases) && isUndone(m):
		return say("the bases of `{}` are in that order", clip(m.Name, longestName)), object.Place{}
	case d.list == len(m.Bases):
		return say("the bases are written in that order"), m.Place
	case !slices.Equal(m.Bases[d.list].MRO, m.Lists[d.list]):
		return say("`{}` would then have them in that order", s.className(m.Bases[d.list])), m.Place
	}
	// The last class of the list that holds both is the oldest to order them.
	author := m.Bases[d.list]
	for _, c := range m.Lists[d.list] {
		if at := slices.Index(c.MRO, d.first); at >= 0 && slices.Index(c.MRO, d.second) > at {
			author = c
		}
	}
	var place object.Place
	if author.Origin != nil {
		place = author.Origin.Place
	}
	if author == d.first {
		return say("`{}` is a subclass of `{}`", s.className(d.first), s.className(d.second)), place
	}
	return say("`{}` has them in that order", s.className(author)), place
}

// isUndone reports whether a merge was part of an assignment to __bases__, whose new orders have been taken back.
func isUndone(m *object.Merge) bool {
	for i, base := range m.Bases {
		if !slices.Equal(base.MRO, m.Lists[i]) {
			return true
		}
	}
	return false
}

// drawFailedMerge explains why some bases have no order.
func (s *scene) drawFailedMerge(m *object.Merge) *answer {
	o := &order{scene: s, name: choose(m.Name == "", imagined, clip(m.Name, longestName)), bases: m.Bases, merge: m}
	s.meet(ancestors(m.Bases...)...)
	a := &answer{question: say("In what order would the classes of `{}` be searched?", o.name), given: &o.graph(false).Graph}
	a.Title = say("`{}` has no method resolution order", o.name)
	var culprits []*object.Type
	var details diagram.Stack
	if m.Duplicate != nil {
		culprits = append(culprits, m.Duplicate)
		a.Sentence = say("`{}` is among the bases more than once, and a class can have only one place in the order.", s.className(m.Duplicate))
		if line := s.sourceAt(m.Place); line != "" {
			details = append(details, section(placeName(m.Place), diagram.Listing(line)))
		}
	} else {
		cycle := contradiction(m)
		culprits = mapped(cycle, func(d demand) *object.Type { return d.first })
		var table diagram.Block
		a.Sentence, table = s.demands(m, cycle)
		details = append(details, table)
	}
	var steps diagram.Block
	if m.Duplicate == nil {
		steps = section("Where C3 gets stuck", s.mergeTable(m, func(c *object.Type) int { return slices.Index(m.Order, c) + 2 }))
	}
	if isUndone(m) {
		a.Title = say("`{}` would be left with no method resolution order", o.name)
		a.Sentence = sentences(say("New `__bases__` give every subclass a new order, or else nothing changes."), a.Sentence)
		a.Body = append(details, steps)
		return a
	}
	if mended := workingOrder(m.Bases); mended == nil {
		details = append(details, diagram.Callout{Tone: diagram.Bad, Body: say("No arrangement of these bases works. Drop one, or change a class above.")})
	} else {
		// A real statement has got past the other checks already.
		caveat := choose(m.Name == "", o.caveat(), nil)
		details = append(details, section(choose(caveat == nil, "This works", "This has an order"),
			diagram.Listing(s.classLine(s.headerAt(m.Place, o.name, m.Bases), mended, ""))), caveat)
	}

	h := o.graph(false, culprits[:min(len(culprits), 4)]...)
	h.Nodes[0].Notes = []text{say("impossible")}
	for _, c := range culprits {
		h.node(c).Tone, h.node(c).Focus = diagram.Bad, true
	}
	a.Body = diagram.Beside{&h.Graph, details, steps}
	return a
}

// demands returns a sentence about demands that cannot all be met, and a table of them.
func (s *scene) demands(m *object.Merge, cycle []demand) (text, diagram.Block) {
	table := &diagram.Table{Columns: diagram.Heads("These cannot all hold", "because"), Ruled: true}
	var causes []text
	for _, d := range cycle[:min(len(cycle), s.limit(6))] {
		cause, place := s.cause(m, d)
		causes = append(causes, cause)
		if line := s.sourceAt(place); line != "" {
			cause = diagram.Join("\n", cause, muted("`{}`   `{}`", placeName(place), line))
		}
		table.Rows = append(table.Rows, diagram.Cells(say("`{}` before `{}`", s.className(d.first), s.className(d.second)).Strong(), cause))
	}
	if hidden := len(cycle) - len(table.Rows); hidden > 0 {
		table.Rows = append(table.Rows, diagram.Row{Note: s.more(hidden, "demand")})
	}
	if len(cycle) != 2 {
		return say("{} must each come before the next, in a circle, so none of them can be first.",
			listed(mapped(cycle, func(d demand) string { return s.className(d.first) }))), table
	}
	table.Columns[0].Head = say("These cannot both hold")
	return say("`{}` must come before `{}` because {}, but after it because {}.",
		s.className(cycle[0].first), s.className(cycle[0].second), causes[0], otherWay(causes[1])), table
}

// otherWay rewords a cause for the half of a sentence that names its classes in reverse.
func otherWay(cause text) text {
	cause = slices.Clone(cause)
	last := &cause[len(cause)-1]
	if before, found := strings.CutSuffix(last.Text, "in that order"); found && !last.Code {
		last.Text = before + "the other way round"
	}
	return cause
}
