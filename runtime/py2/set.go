package py2

import (
	"cmp"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// set is a set or a frozenset, on 2.7's table.
type set struct {
	object.Header
	table[value]
	draft *draft // if not nil, the table has only its count
	hash  int64  // of a frozenset, or zero until it is needed
}

type member = cell[value]

type setIterator struct {
	object.Header
	set            *set // nil once it is exhausted
	at, size, left int
}

var (
	setType         = object.Declare[set]("set", nil)
	frozenSetType   = object.Declare[set]("frozenset", nil)
	setIteratorType = object.Declare[setIterator]("setiterator", nil)
)

func isSet(v value) bool      { return isA(v, setType) || isA(v, frozenSetType) }
func isExactSet(v value) bool { return isSet(v) && v.Header().Type().Spec() != nil }
func setOf(v value) *set      { return object.As[set](v).settled() }

func init() {
	setType.Define(defineMutableSet)
	frozenSetType.Define(func(b *builder) {
		b.Doc("frozenset(iterable=())\n\nA set that cannot change, and so can be hashed.")
		b.Constructor("frozenset(iterable=(), /)", func(t *thread, class value, args arguments) (value, error) {
			if source := args.Opt(0); isA(source, frozenSetType) && isExactSet(source) && class.AsType().Spec() != nil {
				return source, nil
			}
			s, err := newSet(t, class.AsType(), args.Opt(0))
			if w := worldOf(t); err == nil && s.used == 0 && class.AsType().Spec() != nil {
				w.emptyFrozenSet = cmp.Or(w.emptyFrozenSet, s)
				s = w.emptyFrozenSet
			}
			return setResult(s, err)
		})
		b.Slots.Hash = func(_ *thread, self value) (int64, error) {
			s := setOf(self)
			if s.hash == 0 {
				s.hash = s.contentHash()
			}
			return s.hash, nil
		}
		defineSet(b)
	})
	setIteratorType.Define(func(b *builder) {
		container.DefineIterator(b, nextOfSet)
		container.DefineLengthHint(b, func(it *setIterator) int { return it.left })
	})
	comparers[setType] = func(t *thread, _, _ value) (int, error) {
		return 0, t.Errorf(object.TypeError, "cannot compare sets using cmp()")
	}
	comparers[frozenSetType] = comparers[setType]
}

// newSet takes the items of source, which may be Nil.
func newSet(t *thread, class *object.Type, source value) (*set, error) {
	s := object.New[set](t, class)
	if source.IsNil() {
		return s, nil
	}
	defer t.Release(t.Hold(s.Value()))
	return s, s.update(t, source)
}

func setResult(s *set, err error) (value, error) {
	if err != nil {
		return fail(err)
	}
	return s.Value(), nil
}

func defineSet(b *builder) {
	s := b.Slots
	s.Repr, s.Compare = setRepr, compareSets
	s.Len = func(_ *thread, self value) (int, error) { return object.As[set](self).used, nil }
	s.Contains = func(t *thread, self, key value) (bool, error) {
		_, found, err := setOf(self).search(t, key)
		return found, err
	}
	s.Iter = func(t *thread, self value) (value, error) {
		it := object.Make[setIterator](t, setIteratorType)
		it.set, it.size, it.left = setOf(self), setOf(self).used, setOf(self).used
		return it.Value(), nil
	}
	b.Method("copy($self, /)", "Return a set of the same items.", func(t *thread, self value, _ arguments) (value, error) {
		if t.TypeOf(self).Spec() == frozenSetType {
			return self, nil
		}
		return setResult(newSet(t, t.TypeOf(self), self))
	})
	b.Method("__reduce__($self, /)", "Say how to rebuild the set.", func(t *thread, self value, _ arguments) (value, error) {
		items, err := listOf(t, self)
		if err != nil {
			return fail(err)
		}
		state, err := t.OptionalAttr(self, t.Name(object.NameDict))
		return object.OrError(t.Tuple(t.TypeOf(self).Value(), t.Tuple(items), state.Or(object.None)), err)
	})
	b.Method("__sizeof__($self, /)", "Return the bytes that CPython takes for the set.", func(t *thread, self value, _ arguments) (value, error) {
		const entrySize = 16
		cells := len(setOf(self).cells)
		return t.Int(LayoutOf(t.TypeOf(self)).BasicSize + pick(cells > smallestTable, cells*entrySize, 0)), nil
	})
	defineComparer(b, comparers[setType])
	defineSetAlgebra(b)
}

func defineMutableSet(b *builder) {
	b.Doc("set(iterable=())\n\nA collection of distinct hashable objects, in no chosen order.")
	b.Slots.New = object.NewEmpty[set]
	b.Initializer("set(iterable=(), /)", func(t *thread, self value, args arguments) (value, error) {
		setOf(self).table = table[value]{}
		return container.NoneOr(setOf(self).update(t, args.Opt(0).Or(t.Tuple())))
	})
	b.Unhashable()
	defineSet(b)
	defineSetUpdates(b)
	b.Method("add($self, item, /)", "Add an item.", func(t *thread, self value, args arguments) (value, error) {
		return container.NoneOr(setOf(self).add(t, args[0]))
	})
	b.Method("clear($self, /)", "Remove every item.", func(_ *thread, self value, _ arguments) (value, error) {
		setOf(self).table = table[value]{}
		return object.None, nil
	})
	b.Method("pop($self, /)", "Remove some item and return it.", func(t *thread, self value, _ arguments) (value, error) {
		if setOf(self).used == 0 {
			return fail(t.Errorf(object.KeyError, "pop from an empty set"))
		}
		return setOf(self).pop(), nil
	})
	for name, strict := range map[string]bool{"discard": false, "remove": true} {
		b.Method(name+"($self, item, /)", "Remove an item"+pick(strict, ", or raise KeyError.", ", if it is there."),
			func(t *thread, self value, args arguments) (value, error) {
				at, found, err := setOf(self).search(t, args[0])
				if found {
					setOf(self).vacate(at)
				} else if err == nil && strict {
					err = t.Raise(object.KeyError, args[0])
				}
				return container.NoneOr(err)
			})
	}
}

func (s *set) locate(t *thread, c member) (at int, found bool, err error) {
	if at, found = s.seek(c.hash); !found {
		return at, false, nil
	} else if key := s.cells[at].key; key.Is(c.key) || isPlainlyEqual(key, c.key) {
		return at, true, nil
	}
	return s.find(c.hash, func(key value) (bool, error) { return t.Equal(key, c.key) })
}

func isPlainlyEqual(a, b value) bool {
	return object.BothInts(a, b) && a.Int() == b.Int() || areLikeStrings(a, b) && a.Str().S == b.Str().S
}

// search accepts a set in place of the frozenset that equals it.
func (s *set) search(t *thread, key value) (at int, found bool, err error) {
	hash, err := hashOf(t, key)
	if err != nil && isA(key, setType) {
		hash, err = setOf(key).contentHash(), nil
	}
	if err != nil {
		return 0, false, err
	}
	return s.locate(t, member{key: key, hash: hash})
}

func (s *set) add(t *thread, key value) error {
	hash, err := hashOf(t, key)
	if err != nil {
		return err
	}
	return s.addCell(t, member{key: key, hash: hash})
}

func (s *set) addCell(t *thread, c member) error {
	at, found, err := s.locate(t, c)
	if !found && err == nil {
		s.put(at, c)
		s.grow()
	}
	return err
}

func (s *set) update(t *thread, source value) error {
	switch {
	case isSet(source) && setOf(source) == s:
		return nil
	case isSet(source) || source.Exact() == object.KindDict:
		n, _ := t.Type(t.TypeOf(source).Native()).Slots.Len(t, source)
		s.expect(n)
	}
	if isSet(source) {
		return s.merge(t, setOf(source))
	}
	return eachCell(t, source, func(c member) error { return s.addCell(t, c) })
}

// merge is the commonest case of update, without a call for each item.
func (s *set) merge(t *thread, source *set) error {
	for i := 0; i < len(source.cells); i++ {
		if c := source.cells[i]; c.key.IsNil() {
			continue
		} else if at, taken := s.seek(c.hash); !taken {
			s.put(at, c)
			s.grow()
		} else if err := s.addCell(t, c); err != nil {
			return err
		}
	}
	return nil
}

// eachCell visits the items of any iterable with their hashes.
func eachCell(t *thread, source value, visit func(member) error) error {
	if isSet(source) {
		for s, at := setOf(source), 0; at < len(s.cells); at++ {
			if c := &s.cells[at]; c.key.IsNil() {
				continue
			} else if err := visit(*c); err != nil {
				return err
			}
		}
		return nil
	}
	return t.Each(source, func(key value) error {
		hash, err := hashOf(t, key)
		if err != nil {
			return err
		}
		return visit(member{key: key, hash: hash})
	})
}

func (s *set) contentHash() int64 {
	hash := 1927868237 * int64(s.used+1)
	for at := 0; s.advance(&at) != nil; {
		c := s.cells[at-1]
		hash ^= (c.hash ^ c.hash<<16 ^ 89869747) * 3644798167
	}
	hash = hash*69069 + 907133923
	return pick(hash == -1, 590923713, hash)
}

func setRepr(t *thread, self value) (value, error) {
	if !t.EnterRepr(self) {
		return t.Str(t.TypeName(self) + "(...)"), nil
	}
	defer t.LeaveRepr()
	items, err := listOf(t, self)
	if err != nil {
		return fail(err)
	}
	return t.Sprintf("%s(%s)", t.TypeName(self), items)
}

func nextOfSet(t *thread, self value) (value, error) {
	it := object.As[setIterator](self)
	if it.set == nil {
		return object.Nil, nil
	} else if it.size != it.set.used {
		it.size = -1
		return fail(t.Errorf(object.RuntimeError, "Set changed size during iteration"))
	}
	c := it.set.advance(&it.at)
	if it.left = max(it.left-1, 0); c == nil {
		it.set = nil
		return object.Nil, nil
	}
	return c.key, nil
}
