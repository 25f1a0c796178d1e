package listsort

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// survey notes what all the keys have in common.
func (s *sorter) survey() {
	class := sharedClass(s.keys, func(key object.Value) object.Value { return key })
	if class == nil {
		return
	}
	owner := class.SlotOwner(object.SlotCompare)
	s.inRows = class.Spec() == object.TupleType || (owner == object.TupleType || owner == object.ListType) && s.t.Observer() == nil
	if s.t.Dialect.Compare != nil {
		return
	}
	if s.byFirstItem = class.Spec() == object.TupleType; s.byFirstItem {
		class = sharedClass(s.keys, func(key object.Value) object.Value { return object.Args(key.Tuple().Items).Opt(0) })
	}
	// Only a method written in Python can tell that it was asked directly; for others that is just quicker.
	if class != nil && (class.SlotIsDynamic(object.SlotCompare) || !s.byFirstItem && class.Slots.Compare != nil && s.t.Observer() == nil) {
		s.class = class
	}
}

// sharedClass returns the one class that a part of every key has, or nil.
func sharedClass(keys []object.Value, part func(object.Value) object.Value) (class *object.Type) {
	for _, key := range keys {
		v := part(key)
		if !v.IsHeap() || class != nil && v.Header().Type() != class {
			return nil
		}
		class = v.Header().Type()
	}
	return class
}

func (s *sorter) less(i, j int32) bool {
	a, b := s.keys[i], s.keys[j]
	if object.BothInts(a, b) {
		return a.Int() < b.Int()
	}
	if a.IsFloat() && b.IsFloat() {
		return a.Float() < b.Float()
	}
	if a.IsExactStr() && b.IsExactStr() {
		return a.Str().S < b.Str().S
	}
	if s.err == nil {
		s.err = s.t.Poll()
	}
	less := false
	switch {
	case s.err != nil:
	case s.class == nil:
		less, s.err = container.Holds(s.t, object.Lt, a, b)
	case s.byFirstItem:
		less, s.err = s.askTuples(a.Tuple().Items, b.Tuple().Items)
	default:
		less, s.err = s.askClass(a, b)
	}
	return less
}

// askClass goes straight to the class's comparison. If that declines, the usual rules ask it again.
func (s *sorter) askClass(a, b object.Value) (_ bool, err error) {
	t, verdict := s.t, object.NotImplemented
	if t.Observer() != nil {
		t.Emit(&object.Operation{Symbol: object.Lt.String(), Left: a, Right: b})
	}
	if a.Header().Type() == s.class {
		if method := t.ComparisonMethod(object.Lt, a, b); method != nil {
			verdict, err = t.Call(method.Value(), a, b)
		} else {
			verdict, err = s.class.Slots.Compare(t, a, b, object.Lt)
		}
	}
	switch {
	case err != nil || verdict.IsBool():
		return verdict.IsTrue(), err
	case verdict.IsNotImplemented():
		return t.CompareBool(object.Lt, a, b)
	}
	return t.Truth(verdict)
}

func (s *sorter) askTuples(a, b []object.Value) (bool, error) {
	for i := range min(len(a), len(b)) {
		switch equal, err := s.t.Equal(a[i], b[i]); {
		case err != nil:
			return false, err
		case equal:
		case i == 0:
			return s.askClass(a[0], b[0])
		default:
			return container.Holds(s.t, object.Lt, a[i], b[i])
		}
	}
	return len(a) < len(b), nil
}
