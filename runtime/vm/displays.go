package vm

import (
	"unsafe"

	"obtype/runtime/object"
	"obtype/runtime/types/sets"
)

func (in *instr) gatherInto(f *frame, items []value) {
	r, to := registersOf(f), unsafe.Pointer(unsafe.SliceData(items))
	for i, operand := range *(*[]reg)(in.cache) {
		*(*value)(unsafe.Add(to, i*int(regSize))) = *r.at(operand)
	}
}

// gathersInline reports whether none of the operands is on the heap.
func (in *instr) gathersInline(f *frame) bool {
	inline := true
	for _, operand := range *(*[]reg)(in.cache) {
		inline = inline && !registersOf(f).at(operand).IsHeap()
	}
	return inline
}

func buildTuple(t *thread, f *frame, in *instr) (*instr, error) {
	operands := *(*[]reg)(in.cache)
	var tuple *object.Tuple
	if len(operands) > 0 && len(operands) <= object.MaxLeafItems && in.gathersInline(f) {
		tuple = t.MakeLeafTuple(len(operands))
	} else {
		tuple = t.MakeTuple(len(operands))
	}
	in.gatherInto(f, tuple.Items)
	return in.finish(f, tuple.Value(), nil)
}

// buildResult is buildTuple before a return or a yield. If the outer frame would
// only unpack the tuple, it gets the items at once and carries on after that.
func buildResult(t *thread, f *frame, in *instr) (*instr, error) {
	exit, operands := in.next(), *(*[]reg)(in.cache)
	returns := exit.plain == opReturn
	if exit.op == opTrap || t.Observer() != nil || f.Kept || f.Caller != pick[uint8](returns, toInstruction, toLoop) {
		return buildTuple(t, f, in)
	}
	outer := f.Back
	unpacking := current(outer).next()
	if unpacking.op != opUnpack && unpacking.op != opUnpackPair || unpacking.b != current(outer).a || unpacking.sub == 0 || int(unpacking.arg) != len(operands) {
		return buildTuple(t, f, in)
	}
	for i, target := range *(*[]reg)(unpacking.cache) {
		*registersOf(outer).at(target) = *registersOf(f).at(operands[i])
	}
	if returns {
		suspend(t, f)
		retire(t, f)
	} else {
		f.At = exit.Address()
		generatorOf(f).pause(t)
	}
	return unpacking.next(), nil
}

// buildTupleEndingIn is (..., *b). Sub says that only a call will see it.
func buildTupleEndingIn(t *thread, f *frame, in *instr) (*instr, error) {
	last := *registersOf(f).at(in.b)
	if err := checkStarred(t, last); err != nil {
		return nil, err
	}
	rest, err := t.Items(last)
	if err != nil {
		return nil, err
	}
	first := len(*(*[]reg)(in.cache))
	tuple := t.TupleFor(first+len(rest), in.sub != 0)
	in.gatherInto(f, tuple.Items)
	object.CopyFew(tuple.Items[first:], rest)
	return in.finish(f, tuple.Value(), nil)
}

func checkStarred(t *thread, v value) error {
	if t.IsIterable(v) {
		return nil
	}
	return t.Errorf(object.TypeError, "Value after * must be an iterable, not %s", t.TypeName(v))
}

func buildList(t *thread, f *frame, in *instr) (*instr, error) {
	list := t.MakeList(int(in.arg))
	in.gatherInto(f, list.Items)
	return in.lend(t, f, list.Value()), nil
}

// buildConstantList is a display of constants, which the compiler has put in the tuple b.
func buildConstantList(t *thread, f *frame, in *instr) (*instr, error) {
	constants := registersOf(f).at(in.b).Tuple().Items
	list := t.MakeList(len(constants))
	list.Items = list.Items[:0]
	list.Lengthen(len(constants))
	copy(list.Items, constants)
	return in.put(registersOf(f), list.Value()), nil
}

func buildSlice(t *thread, f *frame, in *instr) (*instr, error) {
	bounds := object.Args(in.stack(f, int(in.arg)))
	return in.finish(f, t.NewSlice(bounds[0], bounds[1], bounds.Opt(2).Or(object.None)).Value(), nil)
}

func buildSet(t *thread, f *frame, in *instr) (*instr, error) {
	set := sets.NewSized(t, int(in.arg))
	for _, item := range in.stack(f, int(in.arg)) {
		if err := set.Add(t, item); err != nil {
			return nil, err
		}
	}
	return in.finish(f, set.Value(), nil)
}

// startSetComprehension makes room for the items of the iterator b, if they are few: of more, many may be equal.
func startSetComprehension(t *thread, f *frame, in *instr) (*instr, error) {
	left := registersOf(f).at(in.b).ItemsLeft()
	return in.put(registersOf(f), sets.NewSized(t, pick(uint(left) <= object.InlineItems, left, 0)).Value()), nil
}

func buildMap(t *thread, f *frame, in *instr) (*instr, error) {
	d, stack := t.NewDictSized(int(in.arg)), in.stack(f, 2*int(in.arg))
	mixEarly(d, stack, 2)
	for i := 0; i < len(stack); i += 2 {
		if err := d.Set(t, stack[i], stack[i+1]); err != nil {
			return nil, err
		}
	}
	return in.finish(f, d.Value(), nil)
}

// buildConstKeyMap notes in sub that the keys are distinct.
func buildConstKeyMap(t *thread, f *frame, in *instr) (*instr, error) {
	d, stack := t.NewDictSized(int(in.arg)), in.stack(f, int(in.arg)+1)
	mixEarly(d, stack[in.arg].Tuple().Items, 1)
	for i, key := range stack[in.arg].Tuple().Items {
		if in.sub != 0 && key.Exact() == object.KindStr {
			d.Add(key, key.Str().Hash(), stack[i])
		} else if err := d.Set(t, key, stack[i]); err != nil {
			return nil, err
		}
	}
	in.sub = uint8(count(d.Len() == int(in.arg)))
	return in.finish(f, d.Value(), nil)
}

// mixEarly looks through the keys of a display, as CPython does for one that needs more than the smallest table.
func mixEarly(d *object.Dict, keys []value, stride int) {
	for i := 0; len(keys) > object.SmallestDictRoom*stride && i < len(keys) && !d.IsMixed(); i += stride {
		if !keys[i].IsExactStr() {
			d.Mix()
		}
	}
}

// startDictComprehension makes room for the items of the iterator b.
func startDictComprehension(t *thread, f *frame, in *instr) (*instr, error) {
	return in.put(registersOf(f), t.NewDictExpecting(registersOf(f).at(in.b).ItemsLeft()).Value()), nil
}

func endDictComprehension(_ *thread, f *frame, in *instr) (*instr, error) {
	registersOf(f).at(in.b).Dict().Trim()
	return in.next(), nil
}

// addition returns the container being built, and the operand to add to it.
func (in *instr) addition(f *frame) (container, operand value) {
	r := registersOf(f)
	return *r.at(in.a), *r.at(in.b)
}

func listAppend(_ *thread, f *frame, in *instr) (*instr, error) {
	list, item := in.addition(f)
	list.List().Append(item)
	return in.next(), nil
}

// startComprehension is buildList with room for the items of the iterator b, up to arg of them.
func startComprehension(t *thread, f *frame, in *instr) (*instr, error) {
	const likely = 8
	left := registersOf(f).at(in.b).ItemsLeft()
	list := t.MakeList(min(pick(left < 0, likely, left), int(in.arg)))
	list.Items = list.Items[:0]
	return in.lend(t, f, list.Value()), nil
}

// listExtend is a starred item of a display. While the list is a temporary, it may give way to one with more room.
func listExtend(t *thread, f *frame, in *instr) (*instr, error) {
	list, iterable := in.addition(f)
	isUnseen := list.IsTemporary() && iterable.IsHeap() && isListOrTuple(iterable.Header())
	if old := list.List(); isUnseen && len(old.Items)+iterable.Tuple().Len() >= cap(old.Items) {
		roomy := t.MakeList(len(old.Items) + iterable.Tuple().Len() + 1)
		roomy.Items, roomy.Allocated = append(roomy.Items[:0], old.Items...), old.Allocated
		t.RecycleRow(list)
		list = roomy.Value()
	}
	if list.Expose(); isUnseen {
		in.lend(t, f, list)
	} else if err := checkStarred(t, iterable); err != nil {
		return nil, err
	}
	return in.done(t.Extend(list.List(), iterable))
}

func setAdd(t *thread, f *frame, in *instr) (*instr, error) {
	set, item := in.addition(f)
	return in.done(object.As[sets.Set](set).Add(t, item))
}

func setUpdate(t *thread, f *frame, in *instr) (*instr, error) {
	set, iterable := in.addition(f)
	return in.done(object.As[sets.Set](set).Update(t, iterable))
}

func mapAdd(t *thread, f *frame, in *instr) (*instr, error) {
	d, key := in.addition(f)
	return in.done(d.Dict().Set(t, key, *registersOf(f).at(in.c)))
}

func dictUpdate(t *thread, f *frame, in *instr) (*instr, error) {
	d, mapping := in.addition(f)
	err := d.Dict().Merge(t, mapping, nil)
	if t.Matches(err, object.AttributeError) {
		err = t.Errorf(object.TypeError, "'%s' object is not a mapping", t.TypeName(mapping))
	}
	return in.done(err)
}
