package iterators

import (
	"fmt"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type zip struct {
	object.Header
	sources *object.Tuple
	lastRow *object.Tuple
	strict  bool
	// rooms holds those of the sources that are in lists or tuples, unless there are two.
	rooms []object.TupleIterator `ref:"-"`
	// The commonest zip, of two iterables, needs no other allocation.
	room struct {
		tuple     object.Tuple
		sources   [2]object.Value
		iterators [2]object.TupleIterator
	} `ref:"-"`
}

var zipType = object.Declare[zip]("zip", nil)

func init() {
	zipType.Define(func(b *object.Builder) {
		b.Doc("zip(*iterables, strict=False) --> tuples\n\nYield a tuple of one item from each iterable until the shortest ends.\n" +
			"If strict is true, raise ValueError unless they all end together.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Constructor("zip(*iterables, strict=False)", newZip)
		bound := b.Slots.New
		b.Slots.New = func(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
			if len(args) == 2 && keywords == nil && class.Spec() == zipType { // binding would take as long again
				return newZipOfTwo(t, class, args, false)
			}
			return bound(t, class, args, keywords)
		}
		container.DefineIterator(b, zipNext)
		b.Slots.NextPair, b.Slots.NextRow = zipNextPair, zipNextRow
		b.Slots.LastRow = func(self object.Value) **object.Tuple { return &object.As[zip](self).lastRow }
		b.Slots.Sources, b.Slots.Left = zipSources, leftInShortest
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			z := object.As[zip](self)
			if z.strict {
				return t.Tuple(container.Class(t, self), z.sources.Value(), object.True), nil
			}
			return t.Tuple(container.Class(t, self), z.sources.Value()), nil
		})
		container.DefineSetState(b, func(t *object.Thread, self, state object.Value) (err error) {
			object.As[zip](self).strict, err = t.Truth(state)
			return err
		})
	})
}

func newZip(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	strict, err := t.Flag(args[0], false)
	if err != nil {
		return object.Nil, err
	}
	if len(args) == 3 && class.AsType().Spec() == zipType {
		return newZipOfTwo(t, class.AsType(), args[1:], strict)
	}
	rooms := make([]object.TupleIterator, len(args)-1)
	sources, err := iterEachIn(t, rooms, args[1:])
	if err != nil {
		return object.Nil, err
	}
	z := object.New[zip](t, class.AsType())
	z.sources, z.rooms, z.strict = sources, rooms, strict
	return z.Value(), nil
}

func newZipOfTwo(t *object.Thread, class *object.Type, iterables []object.Value, strict bool) (_ object.Value, err error) {
	z := object.New[zip](t, class)
	t.InitExact(&z.room.tuple.Header, object.KindTuple)
	z.sources, z.room.tuple.Items, z.strict = &z.room.tuple, z.room.sources[:], strict
	if z.room.sources[0], err = iterIn(t, &z.room.iterators[0], iterables[0]); err != nil {
		return object.Nil, err
	}
	// No walk may meet a part of z, which can yet become a temporary.
	if first := z.room.sources[0]; first.Header() != &z.room.iterators[0].Header {
		defer t.Release(t.Hold(first))
	}
	z.room.sources[1], err = iterIn(t, &z.room.iterators[1], iterables[1])
	return object.OrError(z.Value(), err)
}

func zipSources(self object.Value) []object.Value {
	if sources := object.As[zip](self).sources; sources != nil {
		return sources.Items
	}
	return nil // it is being used again
}

func zipNext(t *object.Thread, self object.Value) (object.Value, error) {
	switch first, second, declined, err := zipNextPair(t, self); {
	case declined:
		return zipNextRow(t, self, false)
	case first.IsNil():
		return object.Nil, err
	default:
		return container.Pair(t, first, second), nil
	}
}

func zipNextRow(t *object.Thread, self object.Value, temporary bool) (object.Value, error) {
	z := object.As[zip](self)
	if z.sources.Len() == 0 {
		return object.Nil, nil
	}
	if row := z.takeRow(t, temporary); row != nil {
		return row.Value(), nil
	}
	row := t.TupleFor(z.sources.Len(), temporary)
	if temporary {
		clear(row.Items) // a walk may meet it half filled
	}
	held := t.Hold(row.Value())
	for i, source := range z.sources.Items {
		item, err := t.Pull(source)
		if item.IsNil() {
			t.Release(held)
			if z.strict && (err == nil || t.Matches(err, object.StopIteration)) {
				err = z.checkEnd(t, i)
			}
			return object.Nil, err
		}
		row.Items[i] = item
	}
	t.Release(held)
	return row.Value(), nil
}

// takeRow returns nil unless all sources are in lists or tuples, and have an item left.
func (z *zip) takeRow(t *object.Thread, temporary bool) (row *object.Tuple) {
	if z.rooms == nil || t.Observer() != nil {
		return nil
	}
	inline := !temporary
	for i := range z.rooms {
		it := &z.rooms[i]
		if !it.HasItem() {
			return nil
		}
		inline = inline && !it.Tuple.Items[it.Next].IsHeap()
	}
	if inline {
		row = container.MakeRow(t, len(z.rooms), true)
	} else {
		row = t.TupleFor(len(z.rooms), temporary)
	}
	for i := range row.Items {
		row.Items[i] = z.rooms[i].Take()
	}
	return row
}

func zipNextPair(t *object.Thread, self object.Value) (first, second object.Value, declined bool, err error) {
	z := object.As[zip](self)
	if a, b := &z.room.iterators[0], &z.room.iterators[1]; a.HasItem() && b.HasItem() && t.Observer() == nil {
		return a.Take(), b.Take(), false, nil
	}
	return z.pullPair(t)
}

func (z *zip) pullPair(t *object.Thread) (first, second object.Value, declined bool, err error) {
	if z.sources.Len() != 2 || z.strict {
		return object.Nil, object.Nil, true, nil
	}
	if first, err = t.Pull(z.sources.Items[0]); !first.IsNil() {
		held := t.Hold(first)
		second, err = t.Pull(z.sources.Items[1])
		t.Release(held)
	}
	if second.IsNil() {
		first = object.Nil
	}
	return first, second, false, err
}

// checkEnd makes sure that all sources end with the one that did.
func (z *zip) checkEnd(t *object.Thread, ended int) error {
	if ended > 0 {
		return unequalLengths(t, ended, "shorter")
	}
	for i, source := range z.sources.Items[1:] {
		if item, err := t.Next(source); err != nil {
			return err
		} else if !item.IsNil() {
			return unequalLengths(t, i+1, "longer")
		}
	}
	return nil
}

func unequalLengths(t *object.Thread, at int, how string) error {
	earlier := "argument 1"
	if at > 1 {
		earlier = fmt.Sprintf("arguments 1-%d", at)
	}
	return t.Errorf(object.ValueError, "zip() argument %d is %s than %s", at+1, how, earlier)
}
