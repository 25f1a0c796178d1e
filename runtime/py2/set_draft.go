package py2

import "slices"

// draft lists the items of the result of an operator. Many such sets are only counted or
// tested for being empty, so they get their table when setOf is first asked for them.
type draft struct {
	members []member
	// A union's first operand gave the members before split, and its second had so many items.
	split, second int
}

// draftRoom is the size of the results that are gathered on the stack.
const draftRoom = 64

// isInert reports whether a key runs no code when it is compared, nor when it ends.
func isInert(key value) bool { return !key.IsHeap() || key.IsExactStr() || isExactUnicode(key) }

// gather appends the items of s that are, or are not, in test, which may be nil for none. It gives up at an item that is not inert.
func (s *set) gather(members []member, test *set, wanted bool) (_ []member, ok bool) {
	for i := range s.cells {
		c := &s.cells[i]
		if c.key.IsNil() {
			continue
		} else if !isInert(c.key) {
			return nil, false
		}
		found := false
		if test != nil {
			var at int
			if at, found = test.seek(c.hash); found && !test.cells[at].key.Is(c.key) && !isPlainlyEqual(test.cells[at].key, c.key) {
				return nil, false
			}
		}
		if found == wanted {
			members = append(members, *c)
		}
	}
	return members, true
}

// draftSelection makes the empty result a draft of the items of source that are, or are not, in test, and reports whether it could.
func (s *set) draftSelection(source, test *set, wanted bool) bool {
	var room [draftRoom]member
	members, ok := source.gather(room[:0], test, wanted)
	if len(members) > 0 {
		s.draft, s.used = &draft{members: slices.Clone(members)}, len(members)
	}
	return ok
}

// draftUnion is the same for the items of either.
func (s *set) draftUnion(first, second *set) bool {
	members, ok := first.gather(make([]member, 0, first.used+second.used), nil, false)
	if ok {
		members, ok = second.gather(members, first, false)
	}
	if ok {
		s.draft, s.used = &draft{members, first.used, second.used}, len(members)
	}
	return ok
}

// settled returns s with its table.
func (s *set) settled() *set {
	if s.draft != nil {
		s.settle()
	}
	return s
}

func (s *set) settle() {
	d := s.draft
	s.draft, s.used = nil, 0
	s.addDistinct(d.members[:d.split], d.split)
	s.addDistinct(d.members[d.split:], d.second)
}

func (s *set) addDistinct(members []member, announced int) {
	if s.expect(announced); s.cells == nil {
		s.resize(smallestTable)
	}
	for _, c := range members {
		s.place(c)
		s.grow()
	}
}
