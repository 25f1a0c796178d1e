package py2

import (
	"cmp"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// Which operand each operation walks, and which it copies, shows in the order of the result.

// A setOperation returns a new set, and a setUpdate changes its own.
type (
	setOperation func(s *set, t *thread, other value) (*set, error)
	setUpdate    func(s *set, t *thread, other value) error
)

func defineSetAlgebra(b *builder) {
	define := func(op object.BinaryOp, signature, doc string, first setOperation, rest setUpdate) {
		b.Slots.Binary[op] = func(t *thread, x, y value) (value, error) {
			if !isSet(x) || !isSet(y) {
				return object.NotImplemented, nil
			}
			return setResult(first(setOf(x), t, y))
		}
		b.Method(signature, doc, func(t *thread, self value, args arguments) (value, error) {
			if len(args) == 0 {
				return setResult(newSet(t, t.TypeOf(self), self))
			}
			s, err := first(setOf(self), t, args[0])
			for _, other := range args[1:] {
				if err == nil {
					err = rest(s.settled(), t, other)
				}
			}
			return setResult(s, err)
		})
	}
	define(object.Or, "union($self, /, *others)", "Return the items that are in any.", (*set).union, (*set).update)
	define(object.And, "intersection($self, /, *others)", "Return the items that are in all.", (*set).intersection, (*set).intersect)
	define(object.Sub, "difference($self, /, *others)", "Return the items that are in none of the others.", (*set).difference, (*set).subtract)
	define(object.Xor, "symmetric_difference($self, other, /)", "Return the items that are in just one.", (*set).eitherOnly, nil)
	for name, op := range map[string]object.CompareOp{"issubset": object.Le, "issuperset": object.Ge} {
		b.Method(name+"($self, other, /)", "Return self "+op.String()+" set(other).", func(t *thread, self value, args arguments) (value, error) {
			other, err := asSet(t, args[0])
			if err != nil {
				return fail(err)
			}
			return compareSets(t, self, other.Value(), op)
		})
	}
	b.Method("isdisjoint($self, other, /)", "Tell whether no item is in both.", func(t *thread, self value, args arguments) (value, error) {
		return container.BoolOr(setOf(self).isDisjoint(t, args[0]))
	})
}

// isDisjoint stops at the first item in common. It honours the __iter__ of a subclass.
func (s *set) isDisjoint(t *thread, other value) (bool, error) {
	if other.Is(s.Value()) {
		return s.used == 0, nil
	} else if isSet(other) && t.TypeOf(other).Spec() != nil && setOf(other).used > s.used {
		s, other = setOf(other), s.Value()
	}
	found := false
	err := t.EachUntil(other, func(key value) (bool, error) {
		hash, err := hashOf(t, key)
		if err == nil {
			_, found, err = s.locate(t, member{key: key, hash: hash})
		}
		return found, err
	})
	return !found, err
}

func defineSetUpdates(b *builder) {
	define := func(op object.BinaryOp, signature, doc string, update setUpdate) {
		b.Slots.InPlace[op] = func(t *thread, self, other value) (value, error) {
			if !isSet(other) {
				return object.NotImplemented, nil
			}
			return object.OrError(self, update(setOf(self), t, other))
		}
		b.Method(signature, doc, func(t *thread, self value, args arguments) (value, error) {
			for _, other := range args {
				if err := update(setOf(self), t, other); err != nil {
					return fail(err)
				}
			}
			return object.None, nil
		})
	}
	define(object.Or, "update($self, /, *others)", "Add the items of the others.", (*set).update)
	define(object.And, "intersection_update($self, /, *others)", "Keep only the items that the others have too.", (*set).intersect)
	define(object.Sub, "difference_update($self, /, *others)", "Remove the items of the others.", (*set).subtract)
	define(object.Xor, "symmetric_difference_update($self, other, /)", "Remove the items of other that are here, and add the rest.", (*set).toggle)
}

func (s *set) union(t *thread, other value) (*set, error) {
	if isSet(other) && !other.Is(s.Value()) && isExactSet(s.Value()) { // a subclass could notice a result that is given up
		if result := object.New[set](t, s.Type()); result.draftUnion(s, setOf(other)) {
			return result, nil
		}
	}
	result, err := newSet(t, s.Type(), s.Value())
	if err != nil || other.Is(s.Value()) {
		return result, err
	}
	return result, result.update(t, other)
}

// selectFrom returns a set of s's type with the items of source that are, or are not, in test.
func (s *set) selectFrom(t *thread, source value, test *set, wanted bool) (*set, error) {
	result := object.New[set](t, s.Type())
	if isSet(source) && result.draftSelection(setOf(source), test, wanted) {
		return result, nil
	}
	return result, eachCell(t, source, func(c member) error {
		_, found, err := test.locate(t, c)
		if err != nil || found != wanted {
			return err
		}
		return result.addCell(t, c)
	})
}

func (s *set) intersection(t *thread, other value) (*set, error) {
	switch {
	case other.Is(s.Value()):
		return newSet(t, s.Type(), other)
	case isSet(other) && setOf(other).used > s.used:
		return s.selectFrom(t, s.Value(), setOf(other), true)
	}
	return s.selectFrom(t, other, s, true)
}

func (s *set) intersect(t *thread, other value) error {
	common, err := s.intersection(t, other)
	if err == nil {
		s.table = common.settled().table
	}
	return err
}

func (s *set) difference(t *thread, other value) (*set, error) {
	if isSet(other) {
		return s.selectFrom(t, s.Value(), setOf(other), false)
	} else if other.Exact() == object.KindDict {
		return s.withoutKeys(t, other.Dict())
	}
	result, err := newSet(t, s.Type(), s.Value())
	if err != nil {
		return nil, err
	}
	return result, result.subtract(t, other)
}

func (s *set) withoutKeys(t *thread, d *object.Dict) (*set, error) {
	result := object.New[set](t, s.Type())
	return result, eachCell(t, s.Value(), func(c member) error {
		if at, _, err := d.Locate(t, c.key); at >= 0 || err != nil {
			return err
		}
		return result.addCell(t, c)
	})
}

func asSet(t *thread, v value) (*set, error) {
	if isSet(v) {
		return setOf(v), nil
	}
	return newSet(t, t.Type(setType), v)
}

func (s *set) subtract(t *thread, other value) error {
	if other.Is(s.Value()) {
		s.table = table[value]{}
		return nil
	}
	err := eachCell(t, other, func(c member) error {
		at, found, err := s.locate(t, c)
		if found {
			s.vacate(at)
		}
		return err
	})
	if (s.fill-s.used)*5 >= max(len(s.cells), smallestTable)-1 {
		s.resize(grownSize(s.used))
	}
	return err
}

func (s *set) eitherOnly(t *thread, other value) (*set, error) {
	result, err := newSet(t, s.Type(), other)
	if err != nil {
		return nil, err
	}
	return result, result.toggle(t, s.Value())
}

func (s *set) toggle(t *thread, other value) error {
	if other.Is(s.Value()) {
		s.table = table[value]{}
		return nil
	}
	if other.Exact() != object.KindDict {
		distinct, err := asSet(t, other)
		if err != nil {
			return err
		}
		other = distinct.Value()
	}
	return eachCell(t, other, func(c member) error {
		at, found, err := s.locate(t, c)
		if found {
			s.vacate(at)
		} else if err == nil {
			err = s.addCell(t, c)
		}
		return err
	})
}

func compareSets(t *thread, a, b value, op object.CompareOp) (value, error) {
	if !isSet(b) {
		return object.NotImplemented, nil
	}
	small, large := setOf(a), setOf(b)
	holds := pick(op == object.Ne, object.Eq, op).Holds(cmp.Compare(small.used, large.used))
	if op == object.Gt || op == object.Ge {
		small, large = large, small
	}
	for at := 0; holds && small.advance(&at) != nil; {
		var err error
		if _, holds, err = large.locate(t, small.cells[at-1]); err != nil {
			return fail(err)
		}
	}
	return object.Bool(holds != (op == object.Ne)), nil
}
