package object

import (
	"slices"
	"strings"
)

// Merge is one run of C3: the merge of the bases' MROs and the list of bases.
type Merge struct {
	// Name is the class being ordered, and Place its statement, if there is one.
	Name  string
	Place Place
	Bases []*Type
	// Lists holds each base's MRO, then Bases.
	Lists [][]*Type
	// Order is the result, without the class itself; partial if the merge failed.
	Order []*Type
	// Steps has one entry for each of Order and, if Stuck, a last one that took nothing.
	Steps []MergeStep
	// Stuck holds the heads that were left when none could be taken.
	Stuck []*Type
	// Duplicate is a base that was given twice, in which case nothing was merged.
	Duplicate *Type
}

// MergeStep is the choice of one class.
type MergeStep struct {
	// Skipped holds the heads that were passed over, each once, in the order tried.
	Skipped []SkippedHead
	// Taken was the head of Lists[From]; it is nil if no head would do.
	Taken *Type
	From  int
}

// SkippedHead is the head of Lists[List], which is still in the tail of Lists[BlockedBy].
type SkippedHead struct {
	Class           *Type
	List, BlockedBy int
}

// Failed reports whether the bases have no order.
func (m *Merge) Failed() bool { return m.Stuck != nil || m.Duplicate != nil }

// Linearize runs C3 on bases and records its steps. It runs no Python code.
func Linearize(bases []*Type) *Merge { return linearize(bases, nil, true) }

// MergeOrders is Linearize with an order supposed for each base.
func MergeOrders(bases []*Type, orders [][]*Type) *Merge { return linearize(bases, orders, true) }

// linearize repeatedly takes the first head that is in no list's tail.
func linearize(bases []*Type, orders [][]*Type, record bool) *Merge {
	m, longest := &Merge{Bases: bases, Lists: make([][]*Type, 0, len(bases)+1)}, 0
	for i, base := range bases {
		if m.Lists = append(m.Lists, base.MRO); orders != nil {
			m.Lists[i] = orders[i]
		}
		longest = max(longest, len(m.Lists[i]))
		if m.Duplicate == nil && slices.Contains(bases[i+1:], base) {
			m.Duplicate = base
		}
	}
	m.Lists = append(m.Lists, bases)
	if m.Duplicate != nil {
		return m
	}
	rest := append(make([][]*Type, 0, 4), m.Lists...)
	m.Order = slices.Grow(m.Order, longest+len(bases))
	inTails := map[*Type]int{}
	for _, list := range rest {
		for _, class := range list[min(1, len(list)):] {
			inTails[class]++
		}
	}
	for slices.ContainsFunc(rest, func(list []*Type) bool { return len(list) > 0 }) {
		step := chooseHead(rest, inTails, record)
		if record {
			m.Steps = append(m.Steps, step)
		}
		if step.Taken == nil {
			for _, list := range rest {
				if len(list) > 0 && !slices.Contains(m.Stuck, list[0]) {
					m.Stuck = append(m.Stuck, list[0])
				}
			}
			break
		}
		m.Order = append(m.Order, step.Taken)
		for i, list := range rest {
			if len(list) > 0 && list[0] == step.Taken {
				if rest[i] = list[1:]; len(list) > 1 {
					inTails[list[1]]--
				}
			}
		}
	}
	return m
}

func chooseHead(rest [][]*Type, inTails map[*Type]int, record bool) (step MergeStep) {
	for i, list := range rest {
		switch {
		case len(list) == 0:
		case inTails[list[0]] == 0:
			step.Taken, step.From = list[0], i
			return step
		case record && !slices.ContainsFunc(step.Skipped, func(h SkippedHead) bool { return h.Class == list[0] }):
			blocker := slices.IndexFunc(rest, func(other []*Type) bool { return len(other) > 0 && slices.Contains(other[1:], list[0]) })
			step.Skipped = append(step.Skipped, SkippedHead{list[0], i, blocker})
		}
	}
	return step
}

// defaultMRO is type.mro.
func (t *Thread) defaultMRO(typ *Type) ([]*Type, error) {
	for _, base := range typ.Bases.Items {
		if base.AsType().MRO == nil {
			return nil, t.Errorf(TypeError, "Cannot extend an incomplete type '%s'", base.AsType().Name)
		}
	}
	if typ.Bases.Len() == 1 && t.observer == nil {
		return typ.followedBy(typ.Bases.Items[0].AsType().MRO), nil
	}
	bases := typ.BaseTypes()
	m := linearize(bases, nil, false)
	if m.Failed() || t.observer != nil {
		m = Linearize(bases)
		m.Name, m.Place = typ.Name, t.originOf(t.Str(typ.Name).Str()).Place
	}
	switch {
	case m.Duplicate != nil:
		return nil, t.fail(m, "duplicate base class %s", t.nameForMessage(m.Duplicate))
	case m.Stuck != nil:
		names := make([]string, len(m.Stuck))
		for i, class := range m.Stuck {
			names[i] = t.nameForMessage(class)
		}
		return nil, t.fail(m, "Cannot create a consistent method resolution\norder (MRO) for bases %s", strings.Join(names, ", "))
	}
	t.Emit(m)
	return typ.followedBy(m.Order), nil
}

func (typ *Type) followedBy(rest []*Type) []*Type {
	return append(append(make([]*Type, 0, 1+len(rest)), typ), rest...)
}

// nameForMessage asks for __name__, which a metaclass may override.
func (t *Thread) nameForMessage(class *Type) string {
	if name, _ := t.OptionalAttr(class.Value(), t.Name(NameName)); name.Kind() == KindStr {
		return name.Str().S
	}
	return "?"
}
