package object

import (
	"errors"
	"unsafe"
)

// IsIterable reports whether iter(v) has anything to try.
func (t *Thread) IsIterable(v Value) bool { return t.TypeOf(v).Slots.Iter != nil || t.IsSequence(v) }

// IsIterator reports whether v has __next__.
func (t *Thread) IsIterator(v Value) bool { return t.TypeOf(v).Slots.Next != nil }

// Iter is iter(v).
func (t *Thread) Iter(v Value) (Value, error) {
	typ := t.TypeOf(v)
	if iter := traced(t, typ, SlotIter, typ.Slots.Iter); iter != nil {
		iterator, err := iter(t, v)
		if err == nil && !t.IsIterator(iterator) {
			return Nil, t.Errorf(TypeError, "iter() returned non-iterator of type '%s'", t.TypeName(iterator))
		}
		return iterator, err
	}
	return t.iterByIndex(v)
}

func (t *Thread) iterByIndex(v Value) (Value, error) {
	if !t.IsSequence(v) {
		return Nil, t.notIterable(v)
	}
	iterator := Make[IndexIterator](t, IndexIteratorType)
	iterator.Sequence = v
	return iterator.Value(), nil
}

func (t *Thread) notIterable(v Value) error {
	return t.Errorf(TypeError, "'%s' object is not iterable", t.TypeName(v))
}

// Next advances an iterator, and returns Nil at its end. It polls.
func (t *Thread) Next(iterator Value) (Value, error) {
	item, err := t.Pull(iterator)
	if err != nil && t.Matches(err, StopIteration) {
		return Nil, nil
	}
	return item, err
}

// Stepper returns what Step should call, which for a native iterator can be settled once.
func (t *Thread) Stepper(iterator Value) UnaryFunc {
	if typ := t.TypeOf(iterator); typ.spec != nil && typ.Slots.Next != nil && t.observer == nil {
		return typ.Slots.Next
	}
	return (*Thread).Pull
}

// Step is Next for a loop in Go.
func (t *Thread) Step(step UnaryFunc, iterator Value) (Value, error) {
	if t.NeedsPoll() {
		return t.Next(iterator)
	}
	item, err := step(t, iterator)
	if err != nil && t.Matches(err, StopIteration) {
		return Nil, nil
	}
	return item, err
}

// maxChain is how many iterators may wrap one another, which is too few to overflow Go's stack.
const maxChain = 500_000

// Pull is Next without catching StopIteration, for an iterator that wraps another.
func (t *Thread) Pull(iterator Value) (Value, error) {
	if !iterator.IsHeap() || t.observer != nil || t.NeedsPoll() || t.pullDepth >= maxChain {
		return t.pullWithCare(iterator)
	}
	switch iterator.Header().Exact() {
	case KindListIterator, KindTupleIterator:
		if it := As[TupleIterator](iterator); it.HasItem() {
			return it.Take(), nil
		}
	case KindRangeIterator:
		if it := As[RangeIterator](iterator); it.Left > 0 {
			it.Next, it.Left = it.Next+it.Step, it.Left-1
			return t.Int(it.Next - it.Step), nil
		}
	}
	next := iterator.Header().Type().Slots.Next
	if next == nil {
		return t.pullWithCare(iterator)
	}
	t.pullDepth++
	item, err := next(t, iterator)
	t.pullDepth--
	return item, err
}

func (t *Thread) pullWithCare(iterator Value) (Value, error) {
	typ := t.TypeOf(iterator)
	next := traced(t, typ, SlotNext, typ.Slots.Next)
	if next == nil {
		return Nil, t.notIterable(iterator)
	}
	if t.pullDepth >= maxChain {
		return Nil, t.tooDeep(" while advancing an iterator")
	}
	if err := t.PollInSight(); err != nil {
		return Nil, err
	}
	t.pullDepth++
	item, err := next(t, iterator)
	t.pullDepth--
	return item, err
}

// Each calls visit for every item of an iterable, until one of them fails.
func (t *Thread) Each(iterable Value, visit func(item Value) error) error {
	if kind := iterable.Exact(); (kind == KindList || kind == KindTuple) && t.observer == nil {
		return t.eachInPlace(iterable, visit)
	}
	iterator, err := t.Iter(iterable)
	defer t.Release(t.Hold(iterator))
	if err != nil {
		return err
	}
	for step := t.Stepper(iterator); err == nil; {
		var item Value
		if item, err = t.Step(step, iterator); item.IsNil() {
			break
		}
		err = visit(item)
	}
	return err
}

// errStopped ends the Each under EachUntil, and goes no further.
var errStopped = errors.New("stopped")

// EachUntil is Each for a visit that can also say that it is done.
func (t *Thread) EachUntil(iterable Value, visit func(item Value) (done bool, err error)) error {
	err := t.Each(iterable, func(item Value) error {
		if done, err := visit(item); !done || err != nil {
			return err
		}
		return errStopped
	})
	if err == errStopped {
		return nil
	}
	return err
}

func (t *Thread) eachInPlace(sequence Value, visit func(item Value) error) (err error) {
	defer t.Release(t.Hold(sequence))
	for i, items := 0, &sequence.Tuple().Items; err == nil; i++ {
		if err = t.PollInSight(); err != nil || i >= len(*items) {
			break
		}
		err = visit((*items)[i])
	}
	return err
}

// Sources returns what an exact enumerate, zip or the like draws on, and nil for any other value.
func (v Value) Sources() []Value {
	if !v.IsHeap() || v.Header().Type().spec == nil || v.Header().Type().Slots.Sources == nil {
		return nil
	}
	return v.Header().Type().Slots.Sources(v)
}

// Only returns a slice of the one value.
func Only(v *Value) []Value { return unsafe.Slice(v, 1) }
