package sets

import "obtype/runtime/object"

// Which operand is walked and which is searched decides the order of a result,
// and which of two equal items it holds. Those choices here are CPython's.

// Is reports whether v is a set or a frozenset.
func Is(v object.Value) bool { return v.Kind() == object.KindSet || v.Kind() == object.KindFrozenSet }

// Of unwraps a set or a frozenset.
func Of(v object.Value) *Set { return object.As[Set](v) }

// New returns an empty set.
func New(t *object.Thread) *Set { return object.Make[Set](t, object.SetType) }

// NewFrozen returns a frozenset of items.
func NewFrozen(t *object.Thread, items []object.Value) (object.Value, error) {
	s := object.Make[Set](t, object.FrozenSetType)
	for _, item := range items {
		if err := s.Add(t, item); err != nil {
			return object.Nil, err
		}
	}
	return s.Value(), nil
}

// sibling returns an empty set or frozenset, whichever s is.
func (s *Set) sibling(t *object.Thread) *Set {
	if s.Value().Kind() == object.KindFrozenSet {
		return object.Make[Set](t, object.FrozenSetType)
	}
	return New(t)
}

func (s *Set) copy(t *object.Thread) (*Set, error) {
	c := s.sibling(t)
	return c, c.merge(t, s)
}

// eachHashed visits the items of an iterable with their hashes, which a set or
// an exact dict has already, until visit says that it is done.
func eachHashed(t *object.Thread, iterable object.Value, visit func(key object.Value, hash int64) (done bool, err error)) error {
	if Is(iterable) {
		for i, s := 0, Of(iterable); i < len(s.cells); i++ {
			if c := &s.cells[i]; c.key.IsNil() {
				continue
			} else if done, err := visit(c.key, c.hash); done || err != nil {
				return err
			}
		}
		return nil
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
	return eachHashed(t, iterable, func(key object.Value, hash int64) (bool, error) {
		return false, s.addHashed(t, key, hash)
	})
}

func (s *Set) merge(t *object.Thread, other *Set) error {
	if s == other || other.used == 0 {
		return nil
	}
	if s.filled > 0 {
		if err := s.expect(t, other.used); err != nil {
			return err
		}
		return s.addEach(t, other.Value())
	}
	size := s.size()
	if s.crowdedWith(other.used) {
		size = sizeAbove(other.used * 2)
	}
	s.used, s.filled = other.used, other.used
	if size == len(other.cells) && other.filled == other.used {
		s.cells = newTable(size)
		copy(s.cells, other.cells)
	} else {
		s.refill(other.cells, size)
	}
	return nil
}

func (s *Set) union(t *object.Thread, other object.Value) (*Set, error) {
	result, err := s.copy(t)
	if err != nil || other.Is(s.Value()) {
		return result, err
	}
	return result, result.Update(t, other)
}

func (s *Set) intersection(t *object.Thread, other object.Value) (*Set, error) {
	if other.Is(s.Value()) {
		return s.copy(t)
	}
	result, searched := s.sibling(t), s
	if Is(other) && Of(other).used > s.used {
		searched, other = Of(other), s.Value()
	}
	defer t.Release(t.Hold(result.Value()))
	return result, eachHashed(t, other, func(key object.Value, hash int64) (bool, error) {
		found, err := searched.has(t, key, hash)
		if found {
			err = result.addHashed(t, key, hash)
		}
		return found && result.used >= searched.used, err
	})
}

func (s *Set) intersect(t *object.Thread, other object.Value) error {
	result, err := s.intersection(t, other)
	if err == nil {
		s.takeOver(result)
	}
	return err
}

// takeOver gives s the table of a set that is done with.
func (s *Set) takeOver(other *Set) {
	s.cells, s.used, s.filled = other.cells, other.used, other.filled
	other.Clear()
}

func (s *Set) difference(t *object.Thread, other object.Value) (*Set, error) {
	var has func(t *object.Thread, key object.Value, hash int64) (bool, error)
	switch {
	case Is(other) && s.used/4 <= Of(other).used:
		has = Of(other).has
	case other.Exact() == object.KindDict && s.used/4 <= other.Dict().Len():
		has = func(t *object.Thread, key object.Value, hash int64) (bool, error) {
			at, err := other.Dict().Find(t, key, hash)
			return at >= 0, err
		}
	default:
		result, err := s.copy(t)
		if err != nil {
			return nil, err
		}
		return result, result.Subtract(t, other)
	}
	result := s.sibling(t)
	for key, hash := range s.Hashed {
		found, err := has(t, key, hash)
		if err == nil && !found {
			err = result.addHashed(t, key, hash)
		}
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

// Subtract is s.difference_update(other).
func (s *Set) Subtract(t *object.Thread, other object.Value) error {
	if other.Is(s.Value()) {
		s.Clear()
		return nil
	}
	if Is(other) && Of(other).used/8 > s.used {
		common, err := s.intersection(t, other)
		if err != nil {
			return err
		}
		other = common.Value()
	}
	err := eachHashed(t, other, func(key object.Value, hash int64) (bool, error) {
		_, err := s.discardHashed(t, key, hash)
		return false, err
	})
	if err == nil && s.filled-s.used > (s.size()-1)/4 {
		return s.regrow(t)
	}
	return err
}

func (s *Set) symmetricDifference(t *object.Thread, other object.Value) (*Set, error) {
	result := s.sibling(t)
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
	return eachHashed(t, other, func(key object.Value, hash int64) (bool, error) {
		found, err := s.discardHashed(t, key, hash)
		if err == nil && !found {
			err = s.addHashed(t, key, hash)
		}
		return false, err
	})
}

// all reports whether, for every item of an iterable, being in s is as wanted.
func (s *Set) all(t *object.Thread, iterable object.Value, wanted bool) (bool, error) {
	holds, each := true, eachHashed
	if Is(iterable) && iterable.Exact() == object.KindOther && !wanted {
		each = eachIterated // isdisjoint honours the __iter__ of a subclass
	}
	err := each(t, iterable, func(key object.Value, hash int64) (bool, error) {
		found, err := s.has(t, key, hash)
		holds = found == wanted
		return !holds, err
	})
	return holds, err
}

func (s *Set) isDisjoint(t *object.Thread, other object.Value) (bool, error) {
	switch {
	case other.Is(s.Value()):
		return s.used == 0, nil
	case Is(other) && other.Exact() != object.KindOther && Of(other).used > s.used:
		return Of(other).all(t, s.Value(), false)
	}
	return s.all(t, other, false)
}

func (s *Set) isSubset(t *object.Thread, other object.Value) (bool, error) {
	if Is(other) {
		return Of(other).isSuperset(t, s.Value())
	}
	common, err := s.intersection(t, other)
	return err == nil && common.used == s.used, err
}

func (s *Set) isSuperset(t *object.Thread, other object.Value) (bool, error) {
	if Is(other) && Of(other).used > s.used {
		return false, nil
	}
	return s.all(t, other, true)
}
