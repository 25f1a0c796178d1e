package regex

import (
	"errors"
	"strings"
	"unicode/utf8"

	"obtype/runtime/text"
)

// ErrTooComplex reports a match that needs more memory than maxStack allows.
var ErrTooComplex = errors.New("regular expression needs too much memory")

const (
	maxStack     = 1 << 25 // entries
	keptStack    = 1 << 12 // entries that a Matcher holds on to between uses
	pollInterval = 1 << 14 // choices and scanned bytes, roughly
)

// Goal says what Find looks for.
type Goal uint8

// The goals, named after the methods of a Python pattern.
const (
	Search Goal = iota
	Match
	FullMatch
)

// Matcher runs a Program. It may be used again, but not re-entered.
type Matcher struct {
	// Poller, if set, is polled now and then during long work, which its error ends.
	Poller interface{ Poll() error }

	*Program
	subject string
	whole   bool // a match must reach the end of the subject
	notAt   int  // a match may not end here
	state   []int
	stack   []entry
	fuel    int
	err     error
}

// NewMatcher returns a matcher for the program.
func (p *Program) NewMatcher() *Matcher {
	return &Matcher{Program: p, state: make([]int, p.registers), fuel: pollInterval}
}

// Marks returns the start and end of the last match and of each group, -1 where
// there is none. The slice is valid until the next Find.
func (m *Matcher) Marks() []int { return m.state[:2*m.groups+2] }

// LastGroup returns the number of the group that closed last, or -1.
func (m *Matcher) LastGroup() int { return m.state[2*m.groups+2] }

// Find looks for a match from pos on. With mustAdvance, an empty match at pos does not count.
func (m *Matcher) Find(subject string, pos int, goal Goal, mustAdvance bool) (bool, error) {
	m.subject, m.whole, m.notAt, m.err = subject, goal == FullMatch, -1, nil
	m.stack = m.stack[:0]
	if mustAdvance {
		m.notAt = pos
	}
	for i, groups := 2, m.state[:2*m.groups+3]; i < len(groups); i++ { // other registers are set before they are read
		groups[i] = -1
	}
	if m.fuel--; m.fuel < 0 && !m.refuel() {
		return false, m.err
	}
	var found bool
	if goal == Search && !m.anchored {
		found = m.search(pos)
	} else {
		found = len(subject)-pos >= m.minLength && m.run(pos)
	}
	if m.subject = ""; cap(m.stack) > keptStack {
		m.stack = nil
	}
	return found, m.err
}

// search needs no reset between attempts, since one that fails undoes itself.
func (m *Matcher) search(pos int) bool {
	s, starts := m.subject, m.starts
	for last := len(s) - m.minLength; pos <= last; pos++ {
		switch {
		case m.prefix != "":
			i := text.Index(s[pos:], m.prefix)
			if i < 0 {
				return false
			}
			pos += i
		case starts != nil:
			for pos < len(s) && !starts[s[pos]] {
				pos++
			}
			if pos == len(s) {
				return false
			}
		case m.text && pos < len(s) && !utf8.RuneStart(s[pos]):
			continue
		}
		if m.run(pos) {
			return true
		}
		if m.err != nil {
			return false
		}
	}
	return false
}

// refuel reports whether work may go on.
func (m *Matcher) refuel() bool {
	m.fuel = pollInterval
	if len(m.stack) > maxStack {
		m.err = ErrTooComplex
	} else if m.Poller != nil {
		m.err = m.Poller.Poll()
	}
	return m.err == nil
}

// next returns the character at pos and its width.
func (m *Matcher) next(pos int) (rune, int) {
	if c := m.subject[pos]; c < utf8.RuneSelf || !m.text {
		return rune(c), 1
	}
	return text.Decode(m.subject[pos:])
}

// previous returns where the character before pos starts.
func (m *Matcher) previous(pos int) int {
	for pos--; m.text && !utf8.RuneStart(m.subject[pos]); {
		pos--
	}
	return pos
}

// step returns the position after a member of c at pos, or -1.
func (m *Matcher) step(c *class, pos int) int {
	switch {
	case pos >= len(m.subject):
	case c.table[m.subject[pos]]:
		return pos + 1
	case c.wide != nil && m.subject[pos] >= utf8.RuneSelf:
		if r, width := text.Decode(m.subject[pos:]); c.wide(r) {
			return pos + width
		}
	}
	return -1
}

// span passes at most limit members of c, and returns the position after them.
func (m *Matcher) span(c *class, pos, limit int) int {
	s := m.subject
	if limit < len(s)-pos {
		for ; limit > 0; limit-- {
			next := m.step(c, pos)
			if next < 0 {
				break
			}
			pos = next
		}
		return pos
	}
	if c.stop != stopsVary {
		if c.stop != neverStops {
			if i := strings.IndexByte(s[pos:], byte(c.stop)); i >= 0 {
				return pos + i
			}
		}
		return len(s)
	}
	for {
		for pos < len(s) && c.table[s[pos]] {
			pos++
		}
		if pos == len(s) || s[pos] < utf8.RuneSelf || c.wide == nil {
			return pos
		}
		r, width := text.Decode(s[pos:])
		if !c.wide(r) {
			return pos
		}
		pos += width
	}
}

// exactly passes count members of c, or returns -1.
func (m *Matcher) exactly(c *class, pos, count int) int {
	for s := m.subject; count > 0 && pos >= 0; count-- {
		if pos < len(s) && c.table[s[pos]] {
			pos++
		} else {
			pos = m.step(c, pos)
		}
	}
	return pos
}

func (m *Matcher) at(where, pos int) bool {
	s := m.subject
	switch where {
	case atBeginning, atBeginningString:
		return pos == 0
	case atBeginningLine:
		return pos == 0 || s[pos-1] == '\n'
	case atEnd:
		return pos == len(s) || pos == len(s)-1 && s[pos] == '\n'
	case atEndLine:
		return pos == len(s) || s[pos] == '\n'
	case atEndString:
		return pos == len(s)
	}
	before, after := pos > 0 && asciiWord.has(s[pos-1]), pos < len(s) && asciiWord.has(s[pos])
	if where >= atUnicodeBoundary {
		before = before || pos > 0 && s[pos-1] >= utf8.RuneSelf && m.wordAt(m.previous(pos))
		after = after || pos < len(s) && s[pos] >= utf8.RuneSelf && m.wordAt(pos)
	}
	return s != "" && (before != after) == (where == atBoundary || where == atLocaleBoundary || where == atUnicodeBoundary)
}

func (m *Matcher) wordAt(pos int) bool {
	r, _ := m.next(pos)
	return isWordUnicode(r)
}

// group returns the text of the group whose start is in register.
func (m *Matcher) group(register int) (start, end int, ok bool) {
	start, end = m.state[register], m.state[register+1]
	return start, end, start >= 0 && end >= start
}

// repeatGroup returns the position after a copy of a group at pos, or -1.
func (m *Matcher) repeatGroup(in *instruction, pos int) int {
	start, end, ok := m.group(in.register)
	if !ok {
		return -1
	}
	for start < end {
		if pos == len(m.subject) {
			return -1
		}
		want, wantWidth := m.next(start)
		got, width := m.next(pos)
		if in.fold.lower(got) != in.fold.lower(want) {
			return -1
		}
		start, pos = start+wantWidth, pos+width
		m.fuel--
	}
	return pos
}
