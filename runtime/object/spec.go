package object

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// Spec describes a native type. It does not change once the process has started.
type Spec struct {
	Name   string // tp_name
	Base   *Spec
	Struct reflect.Type // of the instances
	// Unfinished, if set, tells whether finalising an instance of exactly this
	// type could do anything. The type then asks for such instances to be watched.
	Unfinished func(*Header) bool

	// Items, if set, counts the items that CPython keeps in an instance, each of the type's ItemSize.
	Items func(Value) int

	// OnlyPositions says that subscripts are never keys or slices: CPython's type has sq_item, but no mp_subscript.
	OnlyPositions bool

	size   uintptr // of Struct
	index  uint16
	kind   Kind
	define []func(*Builder)
}

// specs starts with an unused entry, so that no Spec has index zero.
var specs = []*Spec{nil}

// Declare names a native type whose instances are a T, which starts with the
// struct of base; a nil base is object. Call it only to initialise a package variable.
func Declare[T any](name string, base *Spec) *Spec {
	spec := &Spec{Name: name, Base: base, index: uint16(len(specs))}
	specs = append(specs, spec)
	return Implement[T](spec)
}

// Implement says that the instances of a type declared in this package are a T.
func Implement[T any](spec *Spec) *Spec {
	spec.Struct = reflect.TypeFor[T]()
	spec.size = spec.Struct.Size()
	return spec
}

func (spec *Spec) of(kind Kind) *Spec {
	spec.kind = kind
	return spec
}

// Define gives the type behaviour. Call it from init; define runs once for each
// world, when the type is first used. Several definitions add up.
func (spec *Spec) Define(define func(*Builder)) { spec.define = append(spec.define, define) }

// Type returns this world's type for spec.
func (t *Thread) Type(spec *Spec) *Type {
	if typ := t.types[spec.index]; typ != nil {
		return typ
	}
	return t.buildNative(spec)
}

func (t *Thread) buildNative(spec *Spec) *Type {
	typ := t.allocateNative(spec, t.Type)
	t.linkNative(typ)
	t.defineNative(typ)
	if finish := t.Dialect.Finish; finish != nil && t.dynamic != nil {
		finish(&Builder{T: t, Type: typ, Slots: &typ.Slots})
	}
	return typ
}

// bootstrap makes the types that have a Kind. They refer to each other, type
// and object most of all, so each stage is done for all before the next.
func (t *Thread) bootstrap() {
	var core []*Type
	allocated := func(spec *Spec) *Type { return t.types[spec.index] }
	core = append(core, t.allocateNative(ObjectType, allocated))
	for _, spec := range specs[1:] {
		if spec.kind != KindOther {
			typ := t.allocateNative(spec, allocated)
			t.exact[spec.kind] = typ.root
			core = append(core, typ)
		}
	}
	t.emptyStr = &Str{Header: Header{shape: t.exact[KindStr]}}
	t.emptyTuple = &Tuple{Header: Header{shape: t.exact[KindTuple]}}
	t.names = make([]*Str, len(nameTexts))
	for i, text := range nameTexts {
		t.names[i] = t.Intern(cmp.Or(t.Dialect.Renamed[text], text))
	}
	for _, typ := range core {
		t.linkNative(typ)
	}
	for _, typ := range core {
		t.defineNative(typ)
	}
}

func (t *Thread) allocateNative(spec *Spec, typeOf func(*Spec) *Type) *Type {
	typ := &Type{Name: spec.Name, spec: spec, native: spec, kind: spec.kind, building: true, Serial: t.newStamp()}
	if spec != ObjectType {
		base := spec.Base
		if base == nil {
			base = ObjectType
		}
		typ.Base = typeOf(base)
		typ.Layout = typ.Base.Layout
		typ.Flags &^= FlagStaticBuiltin
		typ.slotCount = typ.Base.slotCount
		if typ.kind == KindOther {
			typ.kind = typ.Base.kind
		}
	}
	if layout, ok := cpythonLayout(spec.Name); ok {
		typ.Layout = layout
	} else if spec.Struct != typ.Base.native.Struct {
		// A type of our own: its layout must conflict where its Go struct would.
		typ.BasicSize += wordSize
		typ.Flags &^= FlagBaseType
	}
	typ.root = typ.newShape(nil, typ.slotCount)
	t.types[spec.index] = typ
	return typ
}

func (t *Thread) linkNative(typ *Type) {
	typ.shape = t.exact[KindType]
	typ.Dict = t.NewDict()
	typ.SetInstanceDict(typ.Dict)
	if typ.Base == nil {
		typ.Bases, typ.MRO = t.emptyTuple, []*Type{typ}
	} else {
		typ.Bases, typ.MRO = t.NewTuple(typ.Base.Value()), typ.followedBy(typ.Base.MRO)
	}
	typ.mroTuple = t.tupleOfTypes(typ.MRO)
	typ.joinBases()
}

func (t *Thread) defineNative(typ *Type) {
	b := &Builder{T: t, Type: typ, Slots: &typ.Slots}
	for _, define := range typ.spec.define {
		define(b)
	}
	if amend := t.Dialect.Amend; amend != nil {
		amend(b)
	}
	b.finish()
	if dot := strings.LastIndexByte(typ.Name, '.'); dot >= 0 && typ.Has(FlagHeapType) && typ.Dict.GetStr(t.Name(NameModule)).IsNil() {
		typ.Dict.SetStr(t.Name(NameModule), t.Intern(typ.Name[:dot]).Value())
	}
	if t.Dialect.Amend == nil { // the order is known only for 3.12's own types
		typ.orderNamespace()
	}
	typ.root.size, typ.root.capacity = typ.slotCount, typ.slotCount
	typ.building = false
}

// NativeTypes returns the native types that the world has built so far.
func (w *World) NativeTypes() []*Type {
	return slices.DeleteFunc(slices.Clone(w.types), func(typ *Type) bool { return typ == nil })
}
