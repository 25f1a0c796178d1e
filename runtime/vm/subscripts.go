package vm

import "obtype/runtime/object"

var nameSetItem = object.NewName("__setitem__")

func getItem(t *thread, f *frame, in *instr) (*instr, error) {
	v, key := in.operands(f)
	if t.Observer() != nil || !v.IsHeap() || v.Header().Type().Slots.GetItem == nil {
		item, err := t.GetItem(v, key)
		return in.finish(f, item, err)
	}
	class := v.Header().Type()
	switch kind := v.Header().Exact(); {
	case kind == object.KindDict:
		at, _, err := v.Dict().Locate(t, key)
		if at >= 0 {
			in.arg = int32(at)
			in.adapt(opGetEntry)
			return in.finish(f, v.Dict().Entries()[at].Value, nil)
		} else if err == nil {
			err = t.Raise(object.KeyError, key)
		}
		return nil, err
	case kind == object.KindStr && key.IsInt() && v.Str().IsASCII() && uint(key.Int()) < uint(len(v.Str().S)):
		in.adapt(opGetChar)
		return in.finish(f, t.CharAt(v.Str().S[key.Int():]), nil)
	case isListOrTuple(v.Header()):
		in.adapt(opGetItem)
	case class.SlotIsDynamic(object.SlotGetItem):
		if method := t.Lookup(class, t.Name(object.NameGetItem)); method.Exact() == object.KindFunction {
			return in.startSpecial(t, f, method.Function(), toInstruction)
		}
	}
	item, err := class.Slots.GetItem(t, v, key)
	return in.finish(f, item, err)
}

// setItem is b[c] = a.
func setItem(t *thread, f *frame, in *instr) (*instr, error) {
	v, key := in.operands(f)
	if v.IsHeap() && v.Header().Kind() == object.KindDict && v.Header().Type().SlotOwner(object.SlotSetItem) == object.DictType && t.Observer() == nil {
		return in.done(v.Dict().Set(t, key, *registersOf(f).at(in.a)))
	}
	if v.IsHeap() {
		if method := t.SpecialMethod(v.Header(), object.SlotSetItem, nameSetItem); method != nil {
			return startFunction(t, method, toNobody, 3, v, key, *registersOf(f).at(in.a))
		}
	}
	return in.done(t.SetItem(v, key, *registersOf(f).at(in.a)))
}

func deleteItem(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 2)
	return in.done(t.SetItem(stack[0], stack[1], object.Nil))
}

func getSlice(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 3)
	part, err := t.GetSlice(stack[0], stack[1], stack[2])
	return in.finish(f, part, err)
}

func setSlice(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 4)
	return in.done(t.SetItem(stack[1], t.NewSlice(stack[2], stack[3], object.None).Value(), stack[0]))
}
