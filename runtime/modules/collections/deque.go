package collections

import (
	"cmp"
	"fmt"
	"math"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type deque struct {
	object.Header
	ring
	limit int // unbounded if there is no maxlen
}

const (
	unbounded = math.MaxInt
	// CPython links blocks of this many items, and starts in the middle of one.
	block = 64
)

var dequeType = object.Declare[deque]("collections.deque", nil)

func dequeOf(v object.Value) *deque { return object.As[deque](v) }

func init() {
	dequeType.OnlyPositions = true
	dequeType.Define(func(b *object.Builder) {
		b.Doc("deque([iterable[, maxlen]]) --> deque object\n\nA sequence that grows and shrinks quickly at both ends.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Slots.New = func(t *object.Thread, class *object.Type, _ []object.Value, _ *object.Tuple) (object.Value, error) {
			d := object.New[deque](t, class)
			d.limit = unbounded
			return d.Value(), nil
		}
		b.Initializer("deque(iterable=(), maxlen=None)", initDeque)
		b.Unhashable()
		b.Slots.Repr, b.Slots.Compare, b.Slots.Iter = dequeRepr, dequeCompare, dequeWalker(dequeIteratorType)
		b.Slots.Len = func(_ *object.Thread, self object.Value) (int, error) { return dequeOf(self).size, nil }
		b.Slots.GetItem, b.Slots.SetItem, b.Slots.IsSequence = dequeGetItem, dequeSetItem, true
		b.Slots.Spill = func(_ *object.Thread, self object.Value, items []object.Value) { dequeOf(self).copyTo(items) }
		b.Slots.Contains = func(t *object.Thread, self, item object.Value) (bool, error) {
			at, err := dequeOf(self).find(t, item, 0, math.MaxInt, object.RuntimeError)
			return at >= 0, err
		}
		b.Slots.Concat, b.Slots.Repeat, b.Slots.InPlaceRepeat = dequeConcat, dequeRepeat, dequeRepeatInPlace
		b.Slots.InPlaceConcat = func(t *object.Thread, self, iterable object.Value) (object.Value, error) {
			return object.OrError(self, dequeOf(self).extend(t, iterable, false))
		}
		defineDequeMethods(b)
		b.GetSet("maxlen", "The most items that the deque holds, or None.", func(t *object.Thread, self object.Value) (object.Value, error) {
			return dequeOf(self).maxLen(t), nil
		}, nil)
	})
}

func defineDequeMethods(b *object.Builder) {
	b.Method("append($self, item, /)", "Add an item at the right end.", appender(false))
	b.Method("appendleft($self, item, /)", "Add an item at the left end.", appender(true))
	b.Method("clear($self, /)", "Remove every item.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		dequeOf(self).clear()
		return object.None, nil
	})
	for _, name := range [...]string{"__copy__", "copy"} {
		b.Method(name+"($self, /)", "Return a new deque of the same items.", container.Nullary(dequeCopy))
	}
	b.Method("count($self, value, /)", "Count the items that equal value.", dequeCount)
	b.Method("extend($self, iterable, /)", "Add the iterable's items at the right end.", extender(false))
	b.Method("extendleft($self, iterable, /)", "Add the iterable's items, one by one, at the left end.", extender(true))
	b.Method("index($self, value, start=0, stop=sys.maxsize, /)",
		"Return the first position of value. Raise ValueError if it is not there.", dequeIndex).Worded(object.Takes)
	b.Method("insert($self, index, value, /)", "Put value before the item at index.", dequeInsert).Worded(object.Takes)
	b.Method("pop($self, /)", "Remove the item at the right end and return it.", popper(false))
	b.Method("popleft($self, /)", "Remove the item at the left end and return it.", popper(true))
	container.DefineReduce(b, dequeReduce)
	b.Method("remove($self, value, /)", "Remove the first item that equals value. Raise ValueError if none does.", dequeRemove)
	b.Method("__reversed__($self, /)", "Return an iterator from right to left.", container.Nullary(dequeWalker(dequeReverseIteratorType)))
	b.Method("reverse($self, /)", "Reverse the deque in place.", dequeReverse)
	b.RawMethod("rotate($self, n=1, /)", "Move n items from the right end to the left; if n is negative, the other way.", dequeRotate)
	container.DefineSizeOf(b, func(d *deque) int {
		start := (block/2 + d.moved + d.first) & (block - 1)
		return max((start+d.size+block-1)/block, 1) * (block + 2) * container.PointerSize
	})
	b.Generic()
}

func (d *deque) maxLen(t *object.Thread) object.Value {
	if d.limit == unbounded {
		return object.None
	}
	return t.Int(d.limit)
}

func initDeque(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	d, limit := dequeOf(self), unbounded
	if given := args.Opt(1); !given.IsNilOrNone() {
		if limit, err = container.StateInt(t, given); err == nil && limit < 0 {
			err = t.Errorf(object.ValueError, "maxlen must be non-negative")
		}
		if err != nil {
			return object.Nil, err
		}
	}
	d.limit = limit
	d.clear()
	if args.Opt(0).IsNil() {
		return object.None, nil
	}
	return container.NoneOr(d.extend(t, args[0], false))
}

// add pushes an item, and one out at the other end if the deque is full.
func (d *deque) add(item object.Value, left bool) {
	if d.limit == 0 {
		return
	}
	if d.size == d.limit {
		d.pop(!left)
	}
	d.push(item, left)
}

func (d *deque) extend(t *object.Thread, iterable object.Value, left bool) error {
	if iterable.Is(d.Value()) {
		iterable = t.NewList(d.items()).Value()
	}
	if d.size == 0 { // CPython then starts next to the edge of its block
		if d.moved = 1 - block/2 - d.first; left {
			d.moved += block - 2
		}
	}
	if container.IsListOrTuple(t, iterable) {
		d.expect(min(d.size+iterable.Tuple().Len(), d.limit))
	}
	return t.Each(iterable, func(item object.Value) error {
		if d.size == len(d.cells) {
			if err := t.CheckSize(2*d.size, container.ValueSize); err != nil {
				return err
			}
		}
		d.add(item, left)
		return nil
	})
}

//go:noinline
func appender(left bool) object.Native {
	return func(_ *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		dequeOf(self).add(args[0], left)
		return object.None, nil
	}
}

//go:noinline
func extender(left bool) object.Native {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return container.NoneOr(dequeOf(self).extend(t, args[0], left))
	}
}

//go:noinline
func popper(left bool) object.Native {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		if dequeOf(self).size == 0 {
			return object.Nil, t.Errorf(object.IndexError, "pop from an empty deque")
		}
		return dequeOf(self).pop(left), nil
	}
}

func dequeRepr(t *object.Thread, self object.Value) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("[...]"), nil
	}
	defer t.LeaveRepr()
	items, err := t.Collect(self)
	if err != nil {
		return object.Nil, err
	}
	closing := "])"
	if limit := dequeOf(self).limit; limit != unbounded {
		closing = fmt.Sprintf("], maxlen=%d)", limit)
	}
	return container.ReprItems(t, t.TypeOf(self).ShortName()+"([", &items, closing)
}

func dequeCompare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if !t.HasType(other, dequeType) {
		return object.NotImplemented, nil
	}
	a, b := dequeOf(self), dequeOf(other)
	if op.IsEquality() && (a == b || a.size != b.size) {
		return object.Bool((a == b) == (op == object.Eq)), nil
	}
	if a.Type().SlotIsDynamic(object.SlotIter) || b.Type().SlotIsDynamic(object.SlotIter) {
		return compareByIterating(t, self, other, op)
	}
	changes := a.changes + b.changes
	for i := 0; i < a.size && i < b.size; i++ {
		x, y := *a.at(i), *b.at(i)
		switch equal, err := t.Equal(x, y); {
		case err != nil:
			return object.Nil, err
		case !equal:
			return container.BoolOr(t.CompareBool(op, x, y))
		case a.changes+b.changes != changes:
			return object.Nil, dequeMutated(t, object.RuntimeError)
		}
	}
	return object.Bool(op.Holds(a.size - b.size)), nil
}

// compareByIterating is for a subclass with its own __iter__.
func compareByIterating(t *object.Thread, self, other object.Value, op object.CompareOp) (_ object.Value, err error) {
	iterators := t.NewTuple(self, other)
	defer t.Release(t.Hold(iterators.Value()))
	for i, d := range [...]object.Value{self, other} {
		if iterators.Items[i], err = t.Iter(d); err != nil {
			return object.Nil, err
		}
	}
	for {
		var items [2]object.Value
		for i, iterator := range iterators.Items {
			if items[i], err = t.Next(iterator); err != nil {
				return object.Nil, err
			}
		}
		if x, y := items[0], items[1]; x.IsNil() || y.IsNil() {
			return object.Bool(op.Holds(object.Bool(y.IsNil()).Int() - object.Bool(x.IsNil()).Int())), nil
		} else if equal, err := t.Equal(x, y); err != nil {
			return object.Nil, err
		} else if !equal {
			return container.BoolOr(t.CompareBool(op, x, y))
		}
	}
}

func dequeMutated(t *object.Thread, class *object.Spec) error {
	return t.Errorf(class, "deque mutated during iteration")
}

func (d *deque) position(t *object.Thread, key object.Value) (int, error) {
	if !t.HasIndex(key) {
		return 0, t.Errorf(object.TypeError, "sequence index must be integer, not '%s'", t.TypeName(key))
	}
	i, err := t.ToIndex(key, object.IndexError)
	if length := d.size; i < 0 && err == nil {
		if d.Type().Spec() == nil { // a subclass may have its own __len__
			length, err = t.Len(d.Value())
		}
		i += length
	}
	if err == nil && (i < 0 || i >= d.size) {
		err = t.Errorf(object.IndexError, "deque index out of range")
	}
	return i, err
}

func dequeGetItem(t *object.Thread, self, key object.Value) (object.Value, error) {
	i, err := dequeOf(self).position(t, key)
	if err != nil {
		return object.Nil, err
	}
	return *dequeOf(self).at(i), nil
}

func dequeSetItem(t *object.Thread, self, key, value object.Value) error {
	d := dequeOf(self)
	switch i, err := d.position(t, key); {
	case err != nil:
		return err
	case value.IsNil():
		d.remove(i)
	default:
		*d.at(i) = value
	}
	return nil
}

// find returns the first position of wanted from start up to stop, or -1.
// If comparing changes the deque, the error is of the given class.
func (d *deque) find(t *object.Thread, wanted object.Value, start, stop int, class *object.Spec) (int, error) {
	for i, changes := start, d.changes; i < stop && i < d.size; i++ {
		switch equal, err := t.Equal(*d.at(i), wanted); {
		case err != nil:
			return -1, err
		case d.changes != changes:
			return -1, dequeMutated(t, class)
		case equal:
			return i, nil
		}
	}
	return -1, nil
}

func dequeCount(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for at, found := -1, 0; ; found++ {
		var err error
		if at, err = dequeOf(self).find(t, args[0], at+1, math.MaxInt, object.RuntimeError); at < 0 {
			return object.OrError(t.Int(found), err)
		}
	}
}

func (d *deque) mustFind(t *object.Thread, wanted object.Value, start, stop int, class *object.Spec) (int, error) {
	at, err := d.find(t, wanted, start, stop, class)
	if at < 0 && err == nil {
		err = t.Errorf(object.ValueError, "%s is not in deque", t.ReprOr(wanted))
	}
	return at, err
}

func dequeIndex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	start, stop, err := container.SearchBounds(t, args, func() int { return dequeOf(self).size })
	if err != nil {
		return object.Nil, err
	}
	at, err := dequeOf(self).mustFind(t, args[0], start, stop, object.RuntimeError)
	return object.OrError(t.Int(at), err)
}

func dequeRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	at, err := dequeOf(self).mustFind(t, args[0], 0, math.MaxInt, object.IndexError)
	if err == nil {
		dequeOf(self).remove(at)
	}
	return container.NoneOr(err)
}

func dequeInsert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := dequeOf(self)
	switch at, err := t.ToInt(args[0]); {
	case err != nil:
		return object.Nil, err
	case d.size == d.limit:
		return object.Nil, t.Errorf(object.IndexError, "deque already at its maximum size")
	case at >= d.size:
		d.push(args[1], false)
	case at < 0:
		d.insert(max(at+d.size, 0), args[1])
	default:
		d.insert(at, args[1])
	}
	return object.None, nil
}

func dequeReverse(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := dequeOf(self)
	for i := range d.size / 2 {
		left, right := d.at(i), d.at(d.size-1-i)
		*left, *right = *right, *left
	}
	d.changes++
	return object.None, nil
}

func dequeRotate(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if err := cmp.Or(t.CheckNoKeywords("deque.rotate", keywords), t.CheckArgCount("deque.rotate", len(args), 0, 1)); err != nil {
		return object.Nil, err
	}
	n, err := container.IntOr(t, object.Args(args).Opt(0), 1)
	if err == nil {
		dequeOf(self).rotate(n)
	}
	return container.NoneOr(err)
}

func dequeCopy(t *object.Thread, self object.Value) (object.Value, error) {
	args := []object.Value{self, dequeOf(self).maxLen(t)}
	if args[1].IsNone() {
		args = args[:1]
	}
	twin, err := t.Call(container.Class(t, self), args...)
	if err == nil && !t.HasType(twin, dequeType) {
		return object.Nil, t.Errorf(object.TypeError, "%s() must return a deque, not %s", t.TypeName(self), t.TypeName(twin))
	}
	return twin, err
}

func dequeConcat(t *object.Thread, self, other object.Value) (object.Value, error) {
	if !t.HasType(other, dequeType) {
		return object.Nil, t.Errorf(object.TypeError, `can only concatenate deque (not "%s") to deque`, t.TypeName(other))
	}
	sum, err := dequeCopy(t, self)
	if err != nil {
		return object.Nil, err
	}
	return object.OrError(sum, dequeOf(sum).extend(t, other, false))
}

func dequeRepeat(t *object.Thread, self object.Value, count int) (object.Value, error) {
	twin, err := dequeCopy(t, self)
	if err != nil {
		return object.Nil, err
	}
	return dequeRepeatInPlace(t, twin, count)
}

func dequeRepeatInPlace(t *object.Thread, self object.Value, count int) (object.Value, error) {
	d := dequeOf(self)
	if d.size == 0 || count == 1 {
		return self, nil
	}
	if d.limit != unbounded {
		count = min(count, d.limit/d.size+1) // the earlier copies would fall out
	}
	items, err := container.Repeat(t, d.items(), count)
	if err != nil {
		return object.Nil, err
	}
	d.clear()
	for _, item := range items {
		d.add(item, false)
	}
	return self, nil
}

func dequeReduce(t *object.Thread, self object.Value) (object.Value, error) {
	state, err := t.State(self)
	if err != nil {
		return object.Nil, err
	}
	args := t.Tuple()
	if limit := dequeOf(self).maxLen(t); !limit.IsNone() {
		args = t.Tuple(t.Tuple(), limit)
	}
	items, err := t.Iter(self)
	return object.OrError(t.Tuple(container.Class(t, self), args, state, items), err)
}
