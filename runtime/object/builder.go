package object

// Builder fills in a native type for one world.
type Builder struct {
	T    *Thread
	Type *Type
	// Slots takes the type's own slots; the rest are inherited.
	Slots *Slots

	// CPython lists slot wrappers, then methods, members, getsets and the rest.
	methods, members, getsets, others []attribute
	unhashable                        bool
}

type attribute struct {
	name  string
	value Value
}

// Doc sets the docstring. It may start with a signature, as in "bool(x=False, /)\n--\n\n".
func (b *Builder) Doc(doc string) { b.Type.doc = doc }

// Method adds a method; signature is as NativeDef describes.
func (b *Builder) Method(signature, doc string, f Native) *NativeDef {
	return b.addMethod(MethodDescriptorType, NewNativeDef(signature, doc, f))
}

// RawMethod adds a method that binds its own arguments.
func (b *Builder) RawMethod(signature, doc string, f CallFunc) *NativeDef {
	return b.addMethod(MethodDescriptorType, NewRawDef(signature, doc, f))
}

// ClassMethod adds a method whose self is the class.
func (b *Builder) ClassMethod(signature, doc string, f Native) *NativeDef {
	return b.addMethod(ClassMethodDescriptorType, NewNativeDef(signature, doc, f))
}

// RawClassMethod adds a class method that binds its own arguments.
func (b *Builder) RawClassMethod(signature, doc string, f CallFunc) *NativeDef {
	return b.addMethod(ClassMethodDescriptorType, NewRawDef(signature, doc, f))
}

func (b *Builder) addMethod(kind *Spec, def *NativeDef) *NativeDef {
	d := Make[MethodDescriptor](b.T, kind)
	d.Descriptor, d.Def = Descriptor{Header: d.Header, Owner: b.Type, Name: def.Name}, def
	b.methods = append(b.methods, attribute{def.Name, d.Value()})
	def.owner = b.Type
	return def
}

// StaticMethod adds a method with no self.
func (b *Builder) StaticMethod(signature, doc string, f Native) *NativeDef {
	def := NewNativeDef(signature, doc, f)
	def.owner, def.static = b.Type, true
	function := b.T.NewBuiltin(def, b.Type.Value())
	b.methods = append(b.methods, attribute{def.Name, b.T.wrap(StaticMethodType, function.Value())})
	return def
}

// Generic lets the class be subscripted, as in list[int].
func (b *Builder) Generic() {
	b.ClassMethod("__class_getitem__($type, item, /)", "Return the class with type arguments, as in list[int].",
		func(t *Thread, class Value, args Args) (Value, error) {
			return t.Call(t.Type(GenericAliasType).Value(), class, args[0])
		})
}

// Constructor sets the New slot from a signature that starts with the type's
// name, as in "range(stop, /)". The self of f is the class.
func (b *Builder) Constructor(signature string, f Native) *NativeDef {
	def := NewNativeDef(signature, "", f)
	def.constructs = true
	owner := b.Type
	b.Slots.From = nil
	b.Slots.New = func(t *Thread, class *Type, args []Value, keywords *Tuple) (Value, error) {
		// A subclass with its own __init__ may take keywords that are not ours.
		if keywords == nil && def.Accepts(len(args)) {
			return def.Fn(t, class.Value(), args)
		} else if keywords != nil && !def.TakesKeywords() && class.slotOwner[SlotInit] != owner.slotOwner[SlotInit] {
			args, keywords = args[:len(args)-keywords.Len()], nil
		}
		return def.Call(t, class.Value(), args, keywords)
	}
	return def
}

// Initializer sets the Init slot, like Constructor. What f returns is dropped.
func (b *Builder) Initializer(signature string, f Native) *NativeDef {
	def := NewNativeDef(signature, "", f)
	def.constructs = true
	owner := b.Type
	b.Slots.Init = func(t *Thread, self Value, args []Value, keywords *Tuple) error {
		if keywords != nil && !def.TakesKeywords() && t.TypeOf(self).slotOwner[SlotNew] != owner.slotOwner[SlotNew] {
			args, keywords = args[:len(args)-keywords.Len()], nil
		}
		_, err := def.Call(t, self, args, keywords)
		return err
	}
	return def
}

// GetSet adds a getset_descriptor. With a nil set it is read-only.
func (b *Builder) GetSet(name, doc string, get UnaryFunc, set SetterFunc) {
	b.getsets = append(b.getsets, attribute{name, b.T.newAccessor(GetSetType, b.Type, name, doc, get, set).Value()})
}

// Member is GetSet for what CPython exposes as a member_descriptor.
func (b *Builder) Member(name, doc string, get UnaryFunc, set SetterFunc) {
	b.members = append(b.members, attribute{name, b.T.newAccessor(MemberType, b.Type, name, doc, get, set).Value()})
}

// Field adds a writable member that is stored in the object's Slot at the index
// returned, and reads as None until set. Fields count on from those of the base.
func (b *Builder) Field(name, doc string) int {
	member := b.T.newAccessor(MemberType, b.Type, name, doc, nil, nil)
	member.Index, member.unset = b.Type.slotCount, None
	b.Type.slotCount++
	b.members = append(b.members, attribute{name, member.Value()})
	return member.Index
}

// HiddenField is Field without the member.
func (b *Builder) HiddenField() int {
	b.Type.slotCount++
	return b.Type.slotCount - 1
}

// DictAttribute adds the usual __dict__ attribute.
func (b *Builder) DictAttribute() { b.GetSet("__dict__", "", getInstanceDict, setInstanceDict) }

// Set adds any other class attribute.
func (b *Builder) Set(name string, value Value) { b.others = append(b.others, attribute{name, value}) }

// Unhashable sets __hash__ to None. A type with Compare and no Hash is so already.
func (b *Builder) Unhashable() { b.unhashable = true }

func (b *Builder) finish() {
	t, typ := b.T, b.Type
	const others = 3 // __doc__, __module__ and __hash__
	t.exposeSlots(typ, b.unhashable, len(b.methods)+len(b.members)+len(b.getsets)+len(b.others)+others)
	for _, group := range [...][]attribute{b.methods, b.members, b.getsets, b.others} {
		for _, a := range group {
			typ.Dict.SetString(t, a.name, a.value)
		}
	}
	if doc := t.Name(NameDoc); typ.Dict.GetStr(doc).IsNil() {
		_, text := typ.splitDoc()
		typ.Dict.SetStr(doc, t.strOrNone(text))
	}
	t.inheritNativeSlots(typ)
}

func (t *Thread) strOrNone(s string) Value {
	if s == "" {
		return None
	}
	return t.Str(s)
}
