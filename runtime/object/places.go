package object

// A place is where objects of one shape keep an attribute that no descriptor governs, or the shape
// that adding it leads to. For objects with a dict it is where in that the attribute was last.
// It serves getattr, setattr and Go code as plans serve instructions.
type place struct {
	stamp uint64
	name  *Str
	index int
	next  *Shape
}

type places [512]place

func (w *World) placeFor(s *Shape, name *Str) *place {
	return &w.places[(s.stamp*31+uint64(name.hash))%uint64(len(w.places))]
}

// loadFromPlace points at v's own attribute, if its place is known.
func (w *World) loadFromPlace(v Value, name *Str) *Value {
	if !v.IsHeap() {
		return nil
	}
	h := v.Header()
	switch p := w.placeFor(h.shape, name); {
	case p.stamp != h.shape.stamp || p.name != name || p.next != nil:
	case !h.shape.inDict:
		return h.Slot(p.index)
	case h.ExistingDict().HasAt(p.index, name.Value()):
		return &h.ExistingDict().entries[p.index].Value
	}
	return nil
}

// storeInPlace is object.__setattr__ if the attribute's place is known, and otherwise false.
func (w *World) storeInPlace(v Value, name *Str, value Value) bool {
	if !v.IsHeap() {
		return false
	}
	h := v.Header()
	if p := w.placeFor(h.shape, name); p.stamp == h.shape.stamp && p.name == name && p.next != nil {
		h.Extend(p.next, value)
		return true
	} else if own := w.loadFromPlace(v, name); own != nil {
		*own = value
		return true
	}
	return false
}

// notePlace follows reading or setting an attribute of an object whose shape was before. Its class holds inherited.
func (t *Thread) notePlace(before *Shape, h *Header, name *Str, inherited Value) {
	after := h.shape
	if after.inDict != before.inDict || before.outdated || name.Exact() != KindStr || t.Type(after.Type.native).slotOwner[SlotSetAttr] != ObjectType.index ||
		inherited.IsHeap() && inherited.Header().Type().Slots.Set != nil || t.stampShape(before) == 0 {
		return
	}
	p := place{before.stamp, name, after.find(name), pick(after != before, after, nil)}
	if after.inDict {
		p.index = h.ExistingDict().FindStr(name)
	}
	*t.placeFor(before, name) = p
}
