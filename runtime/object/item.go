package object

import "unsafe"

var nameClassGetItem = NewName("__class_getitem__")

// Len is len(v).
func (t *Thread) Len(v Value) (int, error) {
	typ := t.TypeOf(v)
	if length := traced(t, typ, SlotLen, typ.Slots.Len); length != nil {
		return length(t, v)
	}
	return 0, t.Errorf(TypeError, "object of type '%s' has no len()", t.TypeName(v))
}

// KnownLen is Len where that takes no work.
func (v Value) KnownLen() (n int, known bool) {
	if !v.IsHeap() {
		return 0, false
	} else if kind := v.Header().shape.exact; kind == KindStr {
		return int(v.Str().length), v.Str().length != 0
	} else if kind == KindTuple || kind == KindList {
		return len(v.Tuple().Items), true
	}
	return 0, false
}

// KnownChar is s[at] where that takes no work, and otherwise nil.
func (t *Thread) KnownChar(s *Str, at int) *Str {
	if uint(at) < uint(len(s.S)) && len(s.S) == int(s.length) {
		return t.latin1[s.S[at]]
	}
	return nil
}

// KnownSize returns a number that is zero if the object is false, or -1 if it takes work to tell.
func (h *Header) KnownSize() int {
	switch shape := h.shape; shape.exact {
	case KindList, KindTuple, KindStr:
		return len((*Tuple)(unsafe.Pointer(h)).Items) // a string's length lies where a slice's does
	case KindDict:
		return int((*Dict)(unsafe.Pointer(h)).used)
	default:
		if shape.Type.Slots.Bool == nil && shape.Type.Slots.Len == nil {
			return 1
		}
	}
	return -1
}

// IsSequence reports whether v can be indexed by position.
func (t *Thread) IsSequence(v Value) bool {
	return t.TypeOf(v).Slots.IsSequence && v.Kind() != KindDict
}

// IsMapping reports whether v takes subscripts other than positions, which is all that CPython asks of a mapping.
func (t *Thread) IsMapping(v Value) bool {
	owner := t.TypeOf(v).SlotOwner(SlotGetItem)
	return t.TypeOf(v).Slots.GetItem != nil && (owner == nil || !owner.OnlyPositions)
}

// GetItem is v[key].
func (t *Thread) GetItem(v, key Value) (Value, error) {
	typ := t.TypeOf(v)
	if get := traced(t, typ, SlotGetItem, typ.Slots.GetItem); get != nil {
		return get(t, v, key)
	}
	if own := t.Dialect.NotSubscriptable; own != nil {
		return Nil, own(t, v, key)
	}
	if v.Kind() != KindType {
		return Nil, t.Errorf(TypeError, "'%s' object is not subscriptable", t.TypeName(v))
	}
	if v.AsType().spec == TypeType {
		return t.Call(t.Type(GenericAliasType).Value(), v, key)
	}
	method, err := t.OptionalAttr(v, t.Name(nameClassGetItem))
	switch {
	case err != nil:
		return Nil, err
	case method.IsNilOrNone():
		return Nil, t.Errorf(TypeError, "type '%s' is not subscriptable", v.AsType().Name)
	}
	return t.Call(method, key)
}

// OptionalItem is v[key], or Nil in place of KeyError.
func (t *Thread) OptionalItem(v, key Value) (Value, error) {
	if v.Exact() == KindDict {
		return v.Dict().Get(t, key)
	}
	item, err := t.GetItem(v, key)
	if t.Matches(err, KeyError) {
		return Nil, nil
	}
	return item, err
}

// SetItem is v[key] = value; Nil deletes.
func (t *Thread) SetItem(v, key, value Value) error {
	typ := t.TypeOf(v)
	switch set := traced(t, typ, SlotSetItem, typ.Slots.SetItem); {
	case set != nil:
		return set(t, v, key, value)
	case !value.IsNil():
		return t.Errorf(TypeError, "'%s' object does not support item assignment", typ.Name)
	case t.HasIndex(key) && (typ.spec == nil || typ.Slots.IsSequence || typ.Slots.Contains != nil):
		return t.Errorf(TypeError, "'%s' object doesn't support item deletion", typ.Name)
	}
	return t.Errorf(TypeError, "'%s' object does not support item deletion", typ.Name)
}

// Contains is "item in v".
func (t *Thread) Contains(v, item Value) (bool, error) {
	typ := t.TypeOf(v)
	if contains := traced(t, typ, SlotContains, typ.Slots.Contains); contains != nil {
		return contains(t, v, item)
	}
	return t.searchByIterating(v, item)
}

func (t *Thread) searchByIterating(v, item Value) (bool, error) {
	iterator, err := t.Iter(v)
	if t.Matches(err, TypeError) {
		err = t.Errorf(TypeError, "argument of type '%s' is not iterable", t.TypeName(v))
	}
	for found := false; err == nil; {
		var candidate Value
		if candidate, err = t.Next(iterator); candidate.IsNil() {
			break
		}
		swap := t.Dialect.WantedFirst
		if found, err = t.Equal(pick(swap, item, candidate), pick(swap, candidate, item)); found {
			return true, nil
		}
	}
	return false, err
}

// MappingKeys is list(v.keys()).
func (t *Thread) MappingKeys(v Value) (Value, error) {
	if v.Exact() == KindDict {
		return t.NewList(v.Dict().Keys()).Value(), nil
	}
	view, err := t.CallMethod(v, "keys")
	if err != nil || view.Exact() == KindList {
		return view, err
	}
	if !t.IsIterable(view) {
		return Nil, t.Errorf(TypeError, "%s.keys() returned a non-iterable (type %s)", t.TypeName(v), t.TypeName(view))
	}
	keys, err := t.Collect(view)
	if err != nil {
		return Nil, err
	}
	return t.NewList(keys).Value(), nil
}
