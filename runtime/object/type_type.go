package object

import (
	"cmp"
	"slices"
)

var nameTypeParams = NewName("__type_params__")

func init() {
	TypeType.Define(func(b *Builder) {
		b.Doc("type(object) -> the object's class\ntype(name, bases, dict, **kwds) -> a new class")
		s := b.Slots
		s.New, s.Init, s.Call, s.GetAttr, s.SetAttr = typeNew, typeInit, typeCall, typeGetAttr, typeSetAttr
		s.Repr = func(t *Thread, self Value) (Value, error) {
			return t.Str("<class '" + self.AsType().FullName() + "'>"), nil
		}
		s.Binary[Or] = func(t *Thread, a, b Value) (Value, error) { return t.Type(UnionType).Slots.Binary[Or](t, a, b) }
		defineTypeMethods(b)
		defineTypeAttributes(b)
	})
}

func typeInit(t *Thread, _ Value, args []Value, keywords *Tuple) error {
	switch given := len(args) - keywords.Len(); {
	case given == 1 && keywords != nil:
		return t.Errorf(TypeError, "type.__init__() takes no keyword arguments")
	case given != 1 && given != 3:
		return t.Errorf(TypeError, "type.__init__() takes 1 or 3 arguments")
	}
	return nil
}

func defineTypeMethods(b *Builder) {
	list := func(t *Thread, classes []*Type) Value { return t.NewList(t.tupleOfTypes(classes).Items).Value() }
	test := func(check classTest) Native {
		return func(t *Thread, self Value, args Args) (Value, error) {
			found, err := check(t, args[0], self)
			return OrError(Bool(found), err)
		}
	}
	b.Method("mro($self, /)", "Work out the order in which the class and its ancestors are searched.",
		func(t *Thread, self Value, _ Args) (Value, error) {
			mro, err := t.defaultMRO(self.AsType())
			return OrError(list(t, mro), err)
		})
	b.Method("__subclasses__($self, /)", "List the classes that name this one as a base.",
		func(t *Thread, self Value, _ Args) (Value, error) {
			return list(t, t.listSubclasses(self.AsType())), nil
		})
	b.RawClassMethod("__prepare__", "__prepare__(name, bases, **kwds) -> the namespace that a class body runs in",
		func(t *Thread, _ Value, _ []Value, _ *Tuple) (Value, error) { return t.NewDict().Value(), nil })
	b.Method("__instancecheck__($self, instance, /)", "What isinstance calls.", test((*Thread).RealIsInstance))
	b.Method("__subclasscheck__($self, subclass, /)", "What issubclass calls.", test((*Thread).RealIsSubclass))
	b.Method("__dir__($self, /)", "List the names of the class and of its ancestors.", typeDir)
	b.Method("__sizeof__($self, /)", "Return the class's size in bytes, as CPython lays it out.", typeSizeOf)
}

func typeSizeOf(t *Thread, self Value, _ Args) (Value, error) {
	const staticType, sharedKeys = 416, 768
	typ := self.AsType()
	if !typ.Has(FlagHeapType) {
		return t.Int(staticType), nil
	}
	return t.Int(t.Type(TypeType).BasicSize + pick(typ.Has(FlagManagedDict), sharedKeys, 0)), nil
}

// listSubclasses puts the built-in types first, as CPython makes them at its start; ours are made on first use.
func (t *Thread) listSubclasses(class *Type) []*Type {
	if class.spec == nil || class.Has(FlagHeapType) {
		return class.Subclasses()
	}
	if class.spec == ObjectType {
		seen := map[string]bool{}
		for _, spec := range specs[1:] {
			if layout, _ := cpythonLayout(spec.Name); layout.Has(FlagStaticBuiltin) && !seen[spec.Name] {
				seen[t.Type(spec).Name] = true
			}
		}
	}
	subclasses := class.Subclasses()
	slices.SortStableFunc(subclasses, func(a, b *Type) int { return cmp.Compare(a.startingOrder(), b.startingOrder()) })
	return subclasses
}

func defineTypeAttributes(b *Builder) {
	number := func(name string, get func(*Type) int) {
		b.Member(name, "", func(t *Thread, self Value) (Value, error) { return t.Int(get(self.AsType())), nil }, nil)
	}
	attribute := func(name string, get func(*Thread, *Type) Value, set SetterFunc) {
		b.GetSet(name, "", func(t *Thread, self Value) (Value, error) { return get(t, self.AsType()), nil }, set)
	}
	number("__basicsize__", func(c *Type) int { return c.BasicSize })
	number("__itemsize__", func(c *Type) int { return c.ItemSize })
	number("__flags__", func(c *Type) int { return int(c.Flags | pick(c.version != 0, FlagValidVersion, 0)) })
	number("__weakrefoffset__", func(c *Type) int { return c.WeakRefOffset })
	b.ReadOnly("__base__", "", func(self Value) Value { return self.AsType().Base.orNil() })
	number("__dictoffset__", func(c *Type) int { return c.DictOffset })
	attribute("__name__", func(t *Thread, c *Type) Value { return t.nameOr(c.name, c) }, setTypeName)
	attribute("__qualname__", func(t *Thread, c *Type) Value { return t.nameOr(c.qualName, c) }, setTypeQualName)
	attribute("__bases__", func(_ *Thread, c *Type) Value { return c.Bases.Value() }, setBases)
	attribute("__mro__", func(_ *Thread, c *Type) Value {
		if c.mroTuple == nil {
			return None
		}
		return c.mroTuple.Value()
	}, nil)
	b.GetSet("__module__", "", getTypeModule, storeInClass(NameModule))
	b.GetSet("__abstractmethods__", "", getAbstractMethods, setAbstractMethods)
	attribute("__dict__", func(t *Thread, c *Type) Value { return t.NewMappingProxy(c.Dict.Value()) }, nil)
	b.GetSet("__doc__", "", getTypeDoc, storeInClass(NameDoc))
	b.text("__text_signature__", func(self Value) string {
		signature, _ := self.AsType().splitDoc()
		return signature
	})
	b.GetSet("__annotations__", "", getTypeAnnotations, setTypeAnnotations)
	attribute("__type_params__", func(t *Thread, c *Type) Value {
		if c.spec == TypeType {
			return t.Tuple()
		}
		return c.Dict.GetStr(t.Name(nameTypeParams)).Or(t.Tuple())
	}, storeInClass(nameTypeParams))
}

func (t *Thread) nameOr(name *Str, class *Type) Value {
	if name == nil {
		return t.Str(class.ShortName())
	}
	return name.Value()
}

func (t *Thread) checkSettable(class *Type, name string, value Value) error {
	switch {
	case class.Has(FlagImmutable):
		return t.immutableType(class, name)
	case value.IsNil():
		return t.Errorf(TypeError, "cannot delete '%s' attribute of immutable type '%s'", name, class.Name)
	}
	return nil
}

func (t *Thread) checkNewName(class *Type, name string, value Value) error {
	if err := t.checkSettable(class, name, value); err != nil {
		return err
	}
	if value.Kind() != KindStr {
		return t.Errorf(TypeError, "can only assign string to %s.%s, not '%s'", class.Name, name, t.TypeName(value))
	}
	return nil
}

func setTypeName(t *Thread, self, value Value) error {
	class := self.AsType()
	err := t.checkNewName(class, "__name__", value)
	if err == nil {
		err = t.checkClassName(value.Str())
	}
	if err == nil {
		class.name, class.Name = value.Str(), value.Str().S
	}
	return err
}

func setTypeQualName(t *Thread, self, value Value) error {
	err := t.checkNewName(self.AsType(), "__qualname__", value)
	if err == nil {
		self.AsType().qualName = value.Str()
	}
	return err
}

func storeInClass(name Name) SetterFunc {
	return func(t *Thread, self, value Value) error {
		if err := t.checkSettable(self.AsType(), name.String(), value); err != nil {
			return err
		}
		return t.storeOwn(self.AsType(), name, value)
	}
}

// storeOwn sets or deletes an entry of the class's dict that fills no slot.
func (t *Thread) storeOwn(class *Type, name Name, value Value) error {
	class.Modified()
	if !value.IsNil() {
		class.Dict.SetStr(t.Name(name), value)
	} else if class.Dict.DeleteStr(t.Name(name)).IsNil() {
		return t.Raise(AttributeError, t.Name(name).Value())
	}
	return nil
}

func (t *Thread) ownOrError(class *Type, name Name) (Value, error) {
	if v := class.Dict.GetStr(t.Name(name)); !v.IsNil() && class.spec != TypeType {
		return v, nil
	}
	return Nil, t.Raise(AttributeError, t.Name(name).Value())
}

func getTypeModule(t *Thread, self Value) (Value, error) {
	class := self.AsType()
	if class.Has(FlagHeapType) {
		return t.ownOrError(class, NameModule)
	}
	return t.Intern(class.ModuleName()).Value(), nil
}

func getAbstractMethods(t *Thread, self Value) (Value, error) {
	return t.ownOrError(self.AsType(), nameAbstractMethods)
}

func setAbstractMethods(t *Thread, self, value Value) error {
	class := self.AsType()
	abstract, err := t.Flag(value, false)
	if err == nil {
		err = t.storeOwn(class, nameAbstractMethods, value)
	}
	if err == nil {
		class.Flags = class.Flags&^FlagAbstract | pick(abstract, FlagAbstract, 0)
	}
	return err
}

func getTypeDoc(t *Thread, self Value) (Value, error) {
	class := self.AsType()
	if !class.Has(FlagHeapType) && class.doc != "" {
		_, text := class.splitDoc()
		return t.strOrNone(text), nil
	}
	return t.BindToClass(class.Dict.GetStr(t.Name(NameDoc)).Or(None), class)
}

func getTypeAnnotations(t *Thread, self Value) (Value, error) {
	class := self.AsType()
	if !class.Has(FlagHeapType) {
		return Nil, t.noClassAttribute(class, t.Name(NameAnnotations))
	}
	if own := class.Dict.GetStr(t.Name(NameAnnotations)); !own.IsNil() {
		return t.BindToClass(own, class)
	}
	empty := t.NewDict().Value()
	return empty, t.storeOwn(class, NameAnnotations, empty)
}

func setTypeAnnotations(t *Thread, self, value Value) error {
	if self.AsType().Has(FlagImmutable) {
		return t.immutableType(self.AsType(), "__annotations__")
	}
	return t.storeOwn(self.AsType(), NameAnnotations, value)
}
