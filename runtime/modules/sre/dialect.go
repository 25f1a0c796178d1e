package sre

import (
	"obtype/runtime/object"
	"obtype/runtime/regex"
)

// This is what a dialect needs to cut up a subject in its own way. Marks are byte offsets, two for each group.

// Search goes through the matches of a pattern.
type Search struct {
	cursor
	Marks     []int // of the last match
	lastGroup int
}

// Start begins the search. Each bound may be Nil.
func (s *Search) Start(t *object.Thread, pattern, source, pos, endPos object.Value) error {
	return s.open(t, pattern, source, pos, endPos)
}

// Advance reports whether there is another match.
func (s *Search) Advance(t *object.Thread) (bool, error) {
	marks, lastGroup, err := s.next(t, regex.Search)
	s.Marks, s.lastGroup = append(s.Marks[:0], marks...), lastGroup
	return marks != nil, err
}

// Match returns the last match as an object.
func (s *Search) Match(t *object.Thread) object.Value { return s.newMatch(t, s.Marks, s.lastGroup) }

// Parts returns what a match was made by, what it was made in, and its marks.
func Parts(v object.Value) (pattern, subject object.Value, marks []int) {
	m := object.As[match](v)
	return m.pattern.Value(), m.source, m.marks
}

// GroupNumber resolves the number or the name of a group of a match.
func GroupNumber(t *object.Thread, v, key object.Value) (int, error) {
	return object.As[match](v).number(t, key)
}

// GroupNumbers returns the pattern's own dict of the numbers of its named groups.
func GroupNumbers(v object.Value) *object.Dict { return object.As[pattern](v).numbers }
