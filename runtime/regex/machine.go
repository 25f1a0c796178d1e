package regex

import (
	"strings"
	"unicode/utf8"
)

// entry is a choice to come back to, or a change to undo on the way there.
type entry struct {
	kind  entryKind
	index int32 // of the instruction, or of the register
	pos   int   // in the subject, or the register's old value
	limit int
}

type entryKind uint8

const (
	undo     entryKind = iota
	resume             // go on at index
	giveBack           // an opGreedy stands at pos, and may retreat to limit
	takeMore           // an opLazy stands at pos, and may take limit more
	iterate            // an opLazyLoop may run its body again
)

func (m *Matcher) push(kind entryKind, index, pos, limit int) {
	m.stack = append(m.stack, entry{kind, int32(index), pos, limit})
}

func (m *Matcher) set(register, value int) {
	m.push(undo, register, m.state[register], 0)
	m.state[register] = value
}

// viable reports whether the program may succeed from instruction pc at pos.
func (m *Matcher) viable(pc, pos int) bool {
	first := m.code[pc].first
	return first == nil || pos < len(m.subject) && first.has(m.subject[pos])
}

// run tries to match at start.
func (m *Matcher) run(start int) bool {
	s, code := m.subject, m.code
	pc, pos := 0, start
	for {
		in := &code[pc]
		pc++
		ok := true
		switch in.op {
		case opMatch:
			if ok = pos != m.notAt && (!m.whole || pos == len(s)); ok {
				m.state[0], m.state[1] = start, pos
				return true
			}
		case opFail:
			ok = false
		case opLiteral:
			ok = pos < len(s) && s[pos] == in.literal[0] && (len(in.literal) == 1 || strings.HasPrefix(s[pos:], in.literal))
			pos += len(in.literal)
		case opClass:
			if pos < len(s) && in.class.table[s[pos]] {
				pos++
			} else {
				pos = m.step(in.class, pos)
				ok = pos >= 0
			}
		case opGreedy, opPossessive:
			c, least, end := in.class, pos+in.min, pos
			if c.stop == stopsVary {
				for ahead := s[:pos+min(len(s)-pos, in.max)]; end < len(ahead) && c.table[ahead[end]]; {
					end++
				}
			}
			if c.stop != stopsVary || end < len(s) && s[end] >= utf8.RuneSelf {
				least, end = m.repeat(in, pos)
			}
			if ok = end >= least; ok {
				m.fuel -= end - pos
				if pos = end; in.op == opGreedy && pos > least {
					m.push(giveBack, pc, pos, least)
				}
			}
		case opLazy:
			if pos = m.exactly(in.class, pos, in.min); pos >= 0 {
				m.push(takeMore, pc, pos, in.max-in.min)
			}
			ok = pos >= 0
		case opSplit:
			if !m.viable(pc, pos) {
				pc = in.target
			} else if m.viable(in.target, pos) {
				m.push(resume, in.target, pos, 0)
			}
		case opJump:
			pc = in.target
		case opMark:
			if m.set(in.register, pos); in.register&1 != 0 {
				m.set(2*m.groups+2, in.register/2)
			}
		case opNote:
			if m.state[in.register] = pos; in.register&1 != 0 {
				m.state[2*m.groups+2] = in.register >> 1
			}
		case opAt:
			ok = m.at(in.register, pos)
		case opGroupRef:
			pos = m.repeatGroup(in, pos)
			ok = pos >= 0
		case opIfGroup:
			if _, _, matched := m.group(in.register); !matched {
				pc = in.target
			}
		case opEnterLoop:
			m.set(in.register, 0)
			m.set(in.register+1, -1)
			pc = in.target
		case opGreedyLoop, opLazyLoop:
			if m.fuel--; m.fuel < 0 && !m.refuel() {
				return false
			}
			pc = m.loop(in, pc, pos)
		case opSave:
			m.state[in.register], m.state[in.register+1] = len(m.stack), pos
		case opBack:
			ok = pos >= in.min
			for n := in.min; n > 0 && ok; n-- {
				m.fuel--
				if ok = pos > 0; ok {
					pos = m.previous(pos)
				}
			}
		case opCommit:
			m.commit(m.state[in.register])
		case opRewind:
			m.commit(m.state[in.register])
			pos = m.state[in.register+1]
		case opReject:
			m.commit(m.state[in.register])
			ok = false
		}
		if !ok {
			if pc, pos = m.backtrack(); pc < 0 {
				return false
			}
		}
	}
}

// repeat returns where the fewest and the most members of a class end. If there are too few, the former is greater.
func (m *Matcher) repeat(in *instruction, pos int) (least, most int) {
	if least = m.exactly(in.class, pos, in.min); least < 0 {
		return 0, -1
	}
	return least, m.span(in.class, least, in.max-in.min)
}

// loop decides, at the end of a loop, between its body and what follows, at exit.
// Its registers hold the count, and where the last optional round began: a round
// that matched nothing is the last.
func (m *Matcher) loop(in *instruction, exit, pos int) (pc int) {
	count := m.state[in.register]
	switch {
	case count < in.min:
		m.set(in.register, count+1)
		return in.target
	case count >= in.max || pos == m.state[in.register+1] || !m.viable(in.target, pos):
		return exit
	case !m.viable(exit, pos):
	case in.op == opLazyLoop:
		m.push(iterate, exit, pos, 0)
		return exit
	default:
		m.push(resume, exit, pos, 0)
	}
	return m.nextRound(in, pos)
}

func (m *Matcher) nextRound(in *instruction, pos int) (pc int) {
	if in.max < MaxRepeat {
		m.set(in.register, m.state[in.register]+1)
	}
	m.set(in.register+1, pos)
	return in.target
}

// commit drops the choices above height, and keeps what must be undone.
func (m *Matcher) commit(height int) {
	kept := m.stack[:height]
	for _, e := range m.stack[height:] {
		if e.kind == undo {
			kept = append(kept, e)
		}
	}
	m.stack = kept
}

// backtrack takes the latest choice. With none left, or on an error, pc is negative.
func (m *Matcher) backtrack() (pc, pos int) {
	if m.fuel--; m.fuel < 0 && !m.refuel() {
		return -1, 0
	}
	for top := len(m.stack) - 1; top >= 0; top-- {
		e := &m.stack[top]
		pc, pos = int(e.index), e.pos
		switch e.kind {
		case undo:
			m.state[pc] = pos
		case resume:
			m.stack = m.stack[:top]
			return pc, pos
		case iterate:
			m.stack = m.stack[:top]
			return m.nextRound(&m.code[pc-1], pos), pos
		case giveBack:
			for pos > e.limit {
				if pos = m.previous(pos); m.viable(pc, pos) {
					e.pos, m.stack = pos, m.stack[:top+1]
					return pc, pos
				}
			}
		case takeMore:
			for c := m.code[pc-1].class; e.limit > 0; m.fuel-- {
				if pos < len(m.subject) && c.table[m.subject[pos]] {
					pos++
				} else if pos = m.step(c, pos); pos < 0 {
					break
				}
				if e.limit--; m.viable(pc, pos) {
					e.pos, m.stack = pos, m.stack[:top+1]
					return pc, pos
				}
			}
		}
	}
	m.stack = m.stack[:0]
	return -1, 0
}
