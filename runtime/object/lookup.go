package object

const lookupCacheSize = 1 << 11

type lookupEntry struct {
	version uint64
	name    *Str
	value   Value
}

// Find searches the dicts of the MRO for name. It returns Nil and nil if none has it.
func (typ *Type) Find(name *Str) (Value, *Type) {
	for _, class := range typ.MRO {
		if v := class.Dict.GetStr(name); !v.IsNil() {
			return v, class
		}
	}
	return Nil, nil
}

// Lookup is typ.Find with a cache.
func (t *Thread) Lookup(typ *Type, name *Str) Value {
	entry := &t.lookupCache[(typ.version*31+uint64(name.hash))%lookupCacheSize]
	if entry.version == typ.version && entry.name == name {
		return entry.value
	}
	return t.lookupAndRemember(typ, name)
}

func (t *Thread) lookupAndRemember(typ *Type, name *Str) Value {
	v, owner := typ.Find(name)
	if t.observer != nil {
		t.Emit(&Search{typ, owner, name, v})
	} else if t.giveVersion(typ) {
		t.lookupCache[(typ.version*31+uint64(name.hash))%lookupCacheSize] = lookupEntry{typ.version, name, v}
	}
	return v
}

// giveVersion reports whether facts about typ may be cached under its version.
// They may not if a change to a class of its MRO would not reach it.
func (t *Thread) giveVersion(typ *Type) bool {
	if typ.version != 0 {
		return true
	}
	if t.observer != nil || typ.building || typ.Origin != nil && typ.Origin.foreignMRO {
		return false
	}
	for _, base := range typ.Bases.Items {
		if !t.giveVersion(base.AsType()) {
			return false
		}
	}
	typ.version = t.newStamp()
	return true
}

// StampOf gives v's shape a stamp and returns it, or zero if nothing may be cached.
func (t *Thread) StampOf(v Value) uint64 {
	shape := t.ShapeOf(v)
	if shape.stamp == 0 && t.giveVersion(shape.Type) {
		shape.stamp = t.newStamp()
	}
	return shape.stamp
}

// ShapeOf returns the shape of any value.
func (t *Thread) ShapeOf(v Value) *Shape {
	if v.IsHeap() {
		return v.Header().shape
	}
	return t.inlineType(v).root
}

// Stamp is the key of caches that depend on the shape and its type.
func (s *Shape) Stamp() uint64 { return s.stamp }

// Modified drops everything cached about the class and its subclasses.
func (typ *Type) Modified() {
	if typ.version == 0 {
		return // and so have none of its subclasses
	}
	typ.version = 0
	for _, shape := range typ.shapes {
		shape.stamp = 0
	}
	for _, pointer := range typ.subclasses {
		if subclass := pointer.Value(); subclass != nil {
			subclass.Modified()
		}
	}
}
