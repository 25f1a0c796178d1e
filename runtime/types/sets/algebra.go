package sets

import "obtype/runtime/object"

// Which operand is walked and which is searched decides the order of a result,
// and which of two equal items it holds. Those choices here are CPython's.

// Is reports whether v is a set or a frozenset.
func Is(v object.Value) bool {
	kind := v.Kind()
	return kind == object.KindSet || kind == object.KindFrozenSet
}

// Of unwraps a set or a frozenset.
func Of(v object.Value) *Set { return object.As[Set](v) }

// NewFrozen returns a frozenset of items.
func NewFrozen(t *object.Thread, items []object.Value) (object.Value, error) {
	s := allocate(t, object.KindFrozenSet, len(items))
	for _, item := range items {
		if err := s.Add(t, item); err != nil {
			return object.Nil, err
		}
	}
	return s.Value(), nil
}

// sibling returns an empty set or frozenset, whichever s is, with room for n items.
func (s *Set) sibling(t *object.Thread, n int) *Set { return allocate(t, s.Value().Kind(), n) }

// copy leaves room for more items.
func (s *Set) copy(t *object.Thread, more int) (*Set, error) {
	c := s.sibling(t, s.Len()+more)
	return c, c.merge(t, s)
}

// countOf is the size of a set, and zero for any other iterable.
func countOf(iterable object.Value) int {
	if Is(iterable) {
		return Of(iterable).Len()
	}
	return 0
}

// eachHashed visits the items of an iterable with their hashes, which a set or
// an exact dict has already, until visit says that it is done. Unless within is nil, it may skip items that that lacks.
func eachHashed(t *object.Thread, iterable object.Value, within *Set, visit func(key object.Value, hash int64) (done bool, err error)) error {
	if Is(iterable) {
		for cell, at, s := -1, 0, Of(iterable); ; {
			if cell, at = s.cells.nextInUse(cell + 1); at < 0 {
				return nil
			}
			if within != nil {
				if _, there := within.seek(s.entries[at].hash); there == vacant {
					continue
				}
			}
			if done, err := visit(s.entries[at].key, s.entries[at].hash); done || err != nil {
				return err
			}
		}
	}
	if iterable.Exact() == object.KindDict {
		for i, d := 0, iterable.Dict(); i < len(d.Entries()); i++ {
			if e := d.Entries()[i]; e.Key.IsNil() {
				continue
			} else if done, err := visit(e.Key, e.Hash); done || err != nil {
				return err
			}
		}
		return nil
	}
	return eachIterated(t, iterable, visit)
}

func eachIterated(t *object.Thread, iterable object.Value, visit func(key object.Value, hash int64) (done bool, err error)) error {
	return t.EachUntil(iterable, func(key object.Value) (bool, error) {
		hash, err := t.Hash(key)
		if err != nil {
			return false, err
		}
		return visit(key, hash)
	})
}

// Update is s.update(iterable).
func (s *Set) Update(t *object.Thread, iterable object.Value) error {
	if Is(iterable) {
		return s.merge(t, Of(iterable))
	}
	if iterable.Exact() == object.KindDict {
		if err := s.expect(t, iterable.Dict().Len()); err != nil {
			return err
		}
	}
	return s.addEach(t, iterable)
}

func (s *Set) addEach(t *object.Thread, iterable object.Value) error {
	defer t.Release(t.Hold(s.Value()))
	if !Is(iterable) && iterable.Exact() != object.KindDict {
		return t.Each(iterable, func(key object.Value) error { return s.Add(t, key) })
	}
	return eachHashed(t, iterable, nil, func(key object.Value, hash int64) (bool, error) {
		return false, s.addHashed(t, key, hash)
	})
}

func (s *Set) merge(t *object.Thread, other *Set) error {
	if s == other || other.Len() == 0 {
		return nil
	}
	if s.filled > 0 {
		if err := s.expect(t, other.Len()); err != nil {
			return err
		}
	}
	if s.filled > 0 { // a new table has no vacated cells, so it may have none filled now
		return s.addEach(t, other.Value())
	}
	s.fillFrom(other)
	return nil
}

func (s *Set) union(t *object.Thread, other object.Value) (*Set, error) {
	result, err := s.copy(t, countOf(other))
	if err != nil || other.Is(s.Value()) {
		return result, err
	}
	return result, result.Update(t, other)
}

func (s *Set) intersection(t *object.Thread, other object.Value) (*Set, error) {
	if other.Is(s.Value()) {
		return s.copy(t, 0)
	}
	result, searched := s.sibling(t, usualEntries), s
	if Is(other) && Of(other).Len() > s.Len() {
		searched, other = Of(other), s.Value()
	}
	defer t.Release(t.Hold(result.Value()))
	return result, eachHashed(t, other, searched, func(key object.Value, hash int64) (bool, error) {
		found, err := searched.has(t, key, hash)
		if found {
			err = result.addHashed(t, key, hash)
		}
		return found && result.Len() >= searched.Len(), err
	})
}

func (s *Set) intersect(t *object.Thread, other object.Value) error {
	result, err := s.intersection(t, other)
	if err == nil {
		s.takeOver(result)
	}
	return err
}

func (s *Set) difference(t *object.Thread, other object.Value) (*Set, error) {
	size, isSet := -1, Is(other)
	if isSet {
		size = Of(other).Len()
	} else if other.Exact() == object.KindDict {
		size = other.Dict().Len()
	}
	if s.Len()/4 > size {
		result, err := s.copy(t, 0)
		if err != nil {
			return nil, err
		}
		return result, result.Subtract(t, other)
	}
	result := s.sibling(t, min(s.Len(), maxInlineEntries))
	return result, eachHashed(t, s.Value(), nil, func(key object.Value, hash int64) (_ bool, err error) {
		var found bool
		if isSet {
			found, err = Of(other).has(t, key, hash)
		} else {
			var at int
			at, err = other.Dict().Find(t, key, hash)
			found = at >= 0
		}
		if err == nil && !found {
			err = result.addHashed(t, key, hash)
		}
		return false, err
	})
}

// Subtract is s.difference_update(other).
func (s *Set) Subtract(t *object.Thread, other object.Value) error {
	if other.Is(s.Value()) {
		s.Clear()
		return nil
	}
	if Is(other) && Of(other).Len()/8 > s.Len() {
		common, err := s.intersection(t, other)
		if err != nil {
			return err
		}
		other = common.Value()
	}
	err := eachHashed(t, other, s, func(key object.Value, hash int64) (bool, error) {
		_, err := s.discardHashed(t, key, hash)
		return false, err
	})
	if err == nil && int(s.filled)-s.Len() > (s.cells.size()-1)/4 {
		return s.regrow(t)
	}
	return err
}

func (s *Set) symmetricDifference(t *object.Thread, other object.Value) (*Set, error) {
	result := s.sibling(t, s.Len()+countOf(other))
	if err := result.Update(t, other); err != nil {
		return nil, err
	}
	return result, result.Toggle(t, s.Value())
}

// Toggle is s.symmetric_difference_update(other).
func (s *Set) Toggle(t *object.Thread, other object.Value) error {
	if other.Is(s.Value()) {
		s.Clear()
		return nil
	}
	if !Is(other) && other.Exact() != object.KindDict {
		distinct := New(t)
		if err := distinct.Update(t, other); err != nil {
			return err
		}
		other = distinct.Value()
	}
	defer t.Release(t.Hold(other))
	return eachHashed(t, other, nil, func(key object.Value, hash int64) (bool, error) {
		found, err := s.discardHashed(t, key, hash)
		if err == nil && !found {
			err = s.addHashed(t, key, hash)
		}
		return false, err
	})
}

// all reports whether, for every item of an iterable, being in s is as wanted.
func (s *Set) all(t *object.Thread, iterable object.Value, wanted bool) (holds bool, err error) {
	holds = true
	check := func(key object.Value, hash int64) (bool, error) {
		found, err := s.has(t, key, hash)
		holds = found == wanted
		return !holds, err
	}
	switch {
	case wanted:
		err = eachHashed(t, iterable, nil, check)
	case Is(iterable) && iterable.Exact() == object.KindOther:
		err = eachIterated(t, iterable, check) // isdisjoint honours the __iter__ of a subclass
	default:
		err = eachHashed(t, iterable, s, check)
	}
	return holds, err
}

func (s *Set) isDisjoint(t *object.Thread, other object.Value) (bool, error) {
	switch {
	case other.Is(s.Value()):
		return s.Len() == 0, nil
	case Is(other) && other.Exact() != object.KindOther && Of(other).Len() > s.Len():
		return Of(other).all(t, s.Value(), false)
	}
	return s.all(t, other, false)
}

func (s *Set) isSubset(t *object.Thread, other object.Value) (bool, error) {
	if Is(other) {
		return Of(other).isSuperset(t, s.Value())
	}
	common, err := s.intersection(t, other)
	return err == nil && common.Len() == s.Len(), err
}

func (s *Set) isSuperset(t *object.Thread, other object.Value) (bool, error) {
	if Is(other) && Of(other).Len() > s.Len() {
		return false, nil
	}
	return s.all(t, other, true)
}
