package object

// internTable holds the interned strs by their own hashes, with linear probing. It is at most half full.
type internTable struct {
	cells []*Str
	used  int
}

// find returns the cell of the str with this text, or the empty one where it belongs.
func (table *internTable) find(text string, hash uint32) **Str {
	for at, mask := hash, uint32(len(table.cells)-1); ; at++ {
		if cell := &table.cells[at&mask]; *cell == nil || (*cell).hash == hash && (*cell).S == text {
			return cell
		}
	}
}

func (table *internTable) fill(cell **Str, s *Str, hash uint32) *Str {
	*cell, s.hash, s.values = s, hash, &internedMark
	if table.used++; 2*table.used > len(table.cells) {
		old := table.cells
		table.cells = make([]*Str, 4*len(old))
		for _, kept := range old {
			if kept != nil {
				*table.find(kept.S, kept.hash) = kept
			}
		}
	}
	return s
}

// Intern returns the world's one interned str with this text.
func (t *Thread) Intern(s string) *Str {
	hash := shortHash(s)
	cell := t.interned.find(s, hash)
	if *cell != nil {
		return *cell
	}
	return t.interned.fill(cell, t.NewStr(s), hash)
}

// InternStr interns the exact str s, unless an equal one was first.
func (t *Thread) InternStr(s *Str) *Str {
	if t.IsInterned(s) {
		return s
	}
	s.Hash()
	cell := t.interned.find(s.S, s.hash)
	if *cell != nil {
		return *cell
	}
	return t.interned.fill(cell, s, s.hash)
}
