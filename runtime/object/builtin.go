package object

import "reflect"

// Builtin is a native function, or a native method bound to Self.
type Builtin struct {
	Header
	Def          *NativeDef
	Self, Module Value

	isShared bool // see SharedBuiltin
}

// NewBuiltin binds def to self, which may be Nil. This is how native code makes
// a callback: keep its state in self.
func (t *Thread) NewBuiltin(def *NativeDef, self Value) *Builtin {
	return &Builtin{Header: Header{shape: t.exact[KindBuiltin]}, Def: def, Self: self}
}

func (f *Builtin) isMethod() bool { return !f.Self.IsNil() && f.Self.Kind() != KindModule }

// Call is Def.Call, except that a complaint about the arguments names the class of Self, not the one that has the method.
func (f *Builtin) Call(t *Thread, args []Value, keywords *Tuple) (Value, error) {
	def := f.Def
	if keywords == nil && def.Accepts(len(args)) {
		return def.Fn(t, f.Self, args)
	}
	if def.raw == nil && def.owner != nil && !def.static && f.isMethod() && !def.TakesKeywords() && (keywords != nil || !def.Accepts(len(args))) {
		bound := *def
		switch bound.owner = t.TypeOf(f.Self); {
		case def.wording == Takes:
			bound.owner = nil
		case f.Self.Kind() == KindType:
			bound.owner = f.Self.AsType()
		}
		if err := bound.checkPositional(t, len(args)-keywords.Len(), keywords.Len()); err != nil {
			return Nil, err
		}
	}
	return def.Call(t, f.Self, args, keywords)
}

func hashPointer(pointer any) int64 { return int64(reflect.ValueOf(pointer).Pointer() >> 4) }

func init() {
	BuiltinType.Define(func(b *Builder) {
		b.Slots.Repr = builtinRepr
		b.Slots.Call = func(t *Thread, self Value, args []Value, keywords *Tuple) (Value, error) {
			return As[Builtin](self).Call(t, args, keywords)
		}
		b.compareBindings(func(self Value) (any, Value) { return As[Builtin](self).Def, As[Builtin](self).Self })
		b.Method("__reduce__($self, /)", "Help pickle find the function again.", func(t *Thread, self Value, _ Args) (Value, error) {
			f := As[Builtin](self)
			if f.isMethod() {
				return t.reduceToGetAttr(f.Self, f.Def.Name)
			}
			return t.Str(f.Def.Name), nil
		})
		b.Stored("__module__", func(self Value) *Value { return &As[Builtin](self).Module })
		b.text("__doc__", func(self Value) string { return As[Builtin](self).Def.docstring() })
		b.text("__name__", func(self Value) string { return As[Builtin](self).Def.Name })
		b.GetSet("__qualname__", "", builtinQualName, nil)
		b.GetSet("__self__", "", func(_ *Thread, self Value) (Value, error) {
			f := As[Builtin](self)
			return pick(f.Def.static, None, f.Self.Or(None)), nil
		}, nil)
		b.text("__text_signature__", func(self Value) string { return As[Builtin](self).Def.textSignature() })
	})
}

// Stored adds a writable member kept in a field of the struct; Nil reads as None.
func (b *Builder) Stored(name string, at func(self Value) *Value) {
	b.Member(name, "", func(_ *Thread, self Value) (Value, error) { return at(self).Or(None), nil },
		func(_ *Thread, self, value Value) error {
			*at(self) = value
			return nil
		})
}

// ReadOnly adds a read-only member; Nil reads as None.
func (b *Builder) ReadOnly(name, doc string, get func(self Value) Value) {
	b.Member(name, doc, func(_ *Thread, self Value) (Value, error) { return get(self).Or(None), nil }, nil)
}

func builtinRepr(t *Thread, self Value) (Value, error) {
	f := As[Builtin](self)
	if f.isMethod() {
		return t.Sprintf("<built-in method %s of %s object at %#x>", f.Def.Name, t.TypeName(f.Self), f.Self.ID())
	}
	return t.Sprintf("<built-in function %s>", f.Def.Name)
}

func builtinQualName(t *Thread, self Value) (Value, error) {
	f := As[Builtin](self)
	if !f.isMethod() {
		return t.Str(f.Def.Name), nil
	}
	class := f.Self
	if class.Kind() != KindType {
		class = t.TypeOf(class).Value()
	}
	name, err := t.GetAttr(class, t.Name(NameQualName))
	if err != nil {
		return Nil, err
	}
	if name.Kind() != KindStr {
		return Nil, t.Errorf(TypeError, "<method>.__class__.__qualname__ is not a unicode object")
	}
	return t.Str(name.Str().S + "." + f.Def.Name), nil
}
