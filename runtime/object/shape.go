package object

import "unsafe"

// Shape is an object's type together with the names of its attributes in the
// order they were set. Objects built alike share one, so a cache can remember
// where an attribute is stored.
type Shape struct {
	// stamp, if not zero, vouches that Type and its bases have not changed.
	stamp       uint64
	Type        *Type
	kind, exact Kind
	// inDict says that the attributes have moved to a dict, stored after the slots.
	inDict bool
	// outdated says that new instances start from another root, with more room.
	outdated bool
	// size values are in use, out of capacity; the type's slots come first.
	size, capacity int
	names          []*Str
	next           []*Shape // by the name added
	previous       *Shape
}

const (
	maxShapedAttributes = 64
	maxShapesPerType    = 256
)

func (typ *Type) newShape(names []*Str, capacity int) *Shape {
	s := &Shape{Type: typ, kind: typ.kind, names: names, size: typ.slotCount + len(names), capacity: capacity}
	if typ.spec != nil && typ.spec.kind != KindOther {
		s.exact = typ.kind
	}
	typ.shapes = append(typ.shapes, s)
	return s
}

func (typ *Type) shapeWithDict() *Shape {
	if typ.dictShape == nil {
		typ.dictShape = typ.newShape(nil, typ.slotCount+1)
		typ.dictShape.inDict = true
		typ.dictShape.size++
	}
	return typ.dictShape
}

// find returns the storage index of an attribute, or -1.
func (s *Shape) find(name *Str) int {
	name.Hash()
	for i, known := range s.names {
		if known.hash == name.hash && (known == name || known.S == name.S) {
			return s.Type.slotCount + i
		}
	}
	return -1
}

// with returns the shape after name is added, or nil if a dict would serve better.
func (s *Shape) with(name *Str) *Shape {
	for _, next := range s.next {
		if added := next.names[len(s.names)]; added == name || added.S == name.S {
			return next
		}
	}
	typ := s.Type
	if len(s.names) >= maxShapedAttributes || len(typ.shapes) >= maxShapesPerType {
		return nil
	}
	name.Hash() // for find
	capacity := s.capacity
	if s.size == capacity {
		capacity += max(2, capacity)
	}
	next := typ.newShape(append(s.names[:len(s.names):len(s.names)], name), capacity)
	s.next, next.previous = append(s.next, next), s
	if typ.spec == nil {
		typ.wantedCapacity = max(typ.wantedCapacity, next.size)
	}
	return next
}

// growRoot gives new instances room for as many attributes as earlier ones came to have.
func (typ *Type) growRoot() {
	for _, s := range typ.shapes {
		if !s.inDict {
			s.outdated, s.stamp = true, 0
		}
	}
	typ.root = typ.newShape(nil, typ.wantedCapacity)
}

// UpdateShape gives an early instance the shape of later ones built alike, so that caches meet only one.
func (h *Header) UpdateShape() {
	if !h.shape.outdated {
		return
	}
	next := h.shape.Type.root
	for _, name := range h.shape.names {
		if next = next.with(name); next == nil {
			return
		}
	}
	if next.capacity > h.shape.capacity {
		h.reallocate(next.capacity)
	}
	h.shape = next
}

// Extend gives the object the shape next, which has one more attribute.
func (h *Header) Extend(next *Shape, value Value) {
	if next.capacity != h.shape.capacity {
		h.reallocate(next.capacity)
	}
	h.shape = next
	*h.Slot(next.size - 1) = value
}

// Store sets an attribute for which the object has room, and gives it the shape that results.
func (h *Header) Store(next *Shape, index int, value Value) { h.shape, *h.Slot(index) = next, value }

// without returns the shape after the attribute at a storage index is deleted, or nil if there can be none.
func (s *Shape) without(index int) *Shape {
	rest := s
	for rest.size > index {
		rest = rest.previous
	}
	for i := len(rest.names) + 1; i < len(s.names) && rest != nil; i++ {
		rest = rest.with(s.names[i])
	}
	return rest
}

// Remove deletes the attribute at a storage index, which leaves the shape rest.
func (h *Header) Remove(index int, rest *Shape) {
	values := h.Storage()
	CopyFew(values[index:], values[index+1:])
	values[len(values)-1], h.shape = Nil, rest
}

func (h *Header) reallocate(capacity int) {
	values := makeLong[Value](capacity, capacity)
	copy(values, h.Storage())
	clear(h.Storage())
	h.values = unsafe.SliceData(values)
}

// ExistingDict returns the instance dict if it has been made, or nil.
func (h *Header) ExistingDict() *Dict {
	if !h.shape.inDict {
		return nil
	}
	return h.Slot(h.shape.size - 1).Dict()
}

// Attributes yields what the instance dict has or would have, without making it.
func (h *Header) Attributes(yield func(name, value Value) bool) {
	if d := h.ExistingDict(); d != nil {
		d.All(yield)
		return
	}
	for i, name := range h.shape.names {
		if !yield(name.Value(), *h.Slot(h.shape.Type.slotCount + i)) {
			return
		}
	}
}

// InstanceDict returns v.__dict__, or nil if its type has none.
func (t *Thread) InstanceDict(v Value) *Dict {
	if !v.IsHeap() || !v.Header().Type().HasDict() {
		return nil
	}
	h := v.Header()
	if !h.shape.inDict {
		d := t.NewDictSized(len(h.shape.names))
		for name, value := range h.Attributes {
			d.Add(name, name.Str().Hash(), value)
		}
		if class := h.Type(); class.native == ObjectType || class.Has(FlagManagedDict) {
			class.self, d.values = class.Value(), &class.self // a dict has no other use for values
		}
		h.SetInstanceDict(d)
	}
	return h.ExistingDict()
}

// SharedKeys returns how many values CPython makes room for in an instance's
// dict, whose keys stay with the class; zero for any other dict. The room
// shrinks with each instance made, to one more than is used.
func (d *Dict) SharedKeys() int {
	const most = 30
	if !d.sharesKeys() || d.Len() >= most {
		return 0
	}
	class := d.values.AsType()
	if class.native != ObjectType {
		return most // only object.__new__ takes room away
	}
	return min(most, max(most-class.instances, max(d.Len(), class.wantedCapacity-class.slotCount)+1))
}

func (d *Dict) sharesKeys() bool {
	return d.values != nil && d.Exact() == KindDict && d.values != &temporaryMark
}

// ShareKeysOf notes that d is a copy of source.
func (d *Dict) ShareKeysOf(source *Dict) {
	if source.sharesKeys() {
		d.values = source.values
	}
}

// OwnKeys notes that CPython would have given d a table of its own.
func (d *Dict) OwnKeys() {
	if d.sharesKeys() {
		d.values = nil
	}
}

// SetInstanceDict replaces all attributes of an object whose type has a dict.
func (h *Header) SetInstanceDict(d *Dict) {
	next := h.Type().shapeWithDict()
	if h.shape.capacity < next.size {
		h.reallocate(next.size)
	}
	clear(h.Storage()[next.size-1:])
	h.shape = next
	*h.Slot(next.size - 1) = d.Value()
}

// OwnAttribute returns what the instance itself holds under name, or Nil.
func (h *Header) OwnAttribute(name *Str) Value {
	if d := h.ExistingDict(); d != nil {
		return d.GetStr(name)
	}
	if index := h.shape.find(name); index >= 0 {
		return *h.Slot(index)
	}
	return Nil
}

// SetOwnAttribute stores in an object whose type has a dict; Nil deletes.
// It reports false only if there was nothing to delete.
func (t *Thread) SetOwnAttribute(h *Header, name *Str, value Value) (bool, error) {
	if !h.shape.inDict && !value.IsNil() && name.Exact() == KindStr {
		if index := h.shape.find(name); index >= 0 {
			*h.Slot(index) = value
			return true, nil
		}
		if next := h.shape.with(name); next != nil {
			h.Extend(next, value)
			return true, nil
		}
	}
	if !h.shape.inDict && value.IsNil() && name.Exact() == KindStr {
		index := h.shape.find(name)
		if index < 0 {
			return false, nil
		} else if rest := h.shape.without(index); rest != nil {
			h.Remove(index, rest)
			return true, nil
		}
	}
	d := t.InstanceDict(h.Value())
	if value.IsNil() {
		old, err := d.Delete(t, name.Value())
		return !old.IsNil(), err
	}
	return true, d.Set(t, name.Value(), value)
}
