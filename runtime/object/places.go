package object

// A place is where objects of one shape keep an attribute that no descriptor governs, or the shape
// that adding it leads to. It serves getattr, setattr and Go code as plans serve instructions.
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

func (w *World) knownPlace(s *Shape, name *Str) *place {
	if p := w.placeFor(s, name); p.stamp == s.stamp && p.name == name {
		return p
	}
	return nil
}

// notePlace follows reading or setting an attribute, after which the object had the shape after. Its class holds inherited.
func (t *Thread) notePlace(before, after *Shape, name *Str, inherited Value) {
	if after.inDict || before.outdated || name.Exact() != KindStr || inherited.IsHeap() && inherited.Header().Type().makesDescriptors() || t.stampShape(before) == 0 {
		return
	}
	*t.placeFor(before, name) = place{before.stamp, name, after.find(name), pick(after != before, after, nil)}
}
