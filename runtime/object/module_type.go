package object

func init() {
	ModuleType.Define(func(b *Builder) {
		b.Doc("module(name, doc=None)\n--\n\nA namespace of attributes, usually made by import.")
		b.Slots.New = func(t *Thread, class *Type, _ []Value, _ *Tuple) (Value, error) {
			m := New[Module](t, class)
			m.SetInstanceDict(t.NewDict())
			return m.Value(), nil
		}
		b.Initializer("module(name, doc=None)", func(t *Thread, self Value, args Args) (Value, error) {
			if args[0].Kind() != KindStr {
				return Nil, t.ArgumentError("module", "argument 'name'", "str", args[0])
			}
			As[Module](self).Reset(t, args[0], args.Opt(1).Or(None))
			return None, nil
		})
		b.Slots.Repr, b.Slots.GetAttr = moduleRepr, moduleGetAttr
		b.Method("__dir__($self, /)", "List the module's names, or call its own __dir__.", moduleDir)
		b.ReadOnly("__dict__", "", func(self Value) Value { return As[Module](self).Dict().Value() })
		b.GetSet("__annotations__", "", getModuleAnnotations, setModuleAnnotations)
	})
}

func moduleGetAttr(t *Thread, self Value, name *Str) (Value, error) {
	result, err := t.findOnInstance(self, name)
	if !result.IsNil() || err != nil && !t.Matches(err, AttributeError) {
		return result, err
	}
	m := As[Module](self)
	if fallback := m.Dict().GetStr(t.Name(NameGetAttr)); !fallback.IsNil() {
		return t.Call(fallback, name.Value())
	}
	module := m.Dict().GetStr(t.Name(NameName))
	switch {
	case module.Kind() != KindStr:
		return Nil, t.Errorf(AttributeError, "module has no attribute '%s'", name.S)
	case t.IsInitializing(self):
		return Nil, t.Errorf(AttributeError, "partially initialized module '%s' has no attribute '%s' (most likely due to a circular import)", module.Str().S, name.S)
	}
	if pending := t.specAttribute(self, "_uninitialized_submodules"); !pending.IsNil() {
		if found, _ := t.Contains(pending, name.Value()); found {
			return Nil, t.Errorf(AttributeError, "cannot access submodule '%s' of module '%s' (most likely due to a circular import)", name.S, module.Str().S)
		}
	}
	return Nil, t.Errorf(AttributeError, "module '%s' has no attribute '%s'", module.Str().S, name.S)
}

// IsInitializing reports whether a module's import is still under way.
func (t *Thread) IsInitializing(module Value) bool {
	initializing, _ := t.Flag(t.specAttribute(module, "_initializing"), false)
	return initializing
}

// specAttribute returns module.__spec__.name, or Nil.
func (t *Thread) specAttribute(module Value, name string) Value {
	if module.Kind() != KindModule {
		return Nil
	}
	spec := As[Module](module).Dict().GetString("__spec__")
	if spec.IsNilOrNone() {
		return Nil
	}
	value, _ := t.OptionalAttrString(spec, name)
	return value
}

func moduleRepr(t *Thread, self Value) (Value, error) {
	name, err := t.OptionalAttr(self, t.Name(NameName))
	if err != nil {
		return Nil, err
	}
	name = name.Or(t.Str("?"))
	location, err := t.OptionalAttrString(self, "__file__")
	if err != nil {
		return Nil, err
	}
	loader, _ := t.OptionalAttrString(self, "__loader__")
	if specName := t.specAttribute(self, "name"); !specName.IsNil() {
		name, loader, location = pick(specName.IsNone(), t.Str("?"), specName), t.specAttribute(self, "loader"), Nil
		if origin := t.specAttribute(self, "origin"); !origin.IsNilOrNone() {
			if located, _ := t.Flag(t.specAttribute(self, "has_location"), false); !located && origin.Kind() == KindStr {
				return t.Sprintf("<module %s (%s)>", name, origin.Str().S)
			}
			location = origin
		} else if !loader.IsNilOrNone() && t.TypeName(loader) == "NamespaceLoader" {
			return namespacePackageRepr(t, name, loader)
		}
	} else if As[Module](self).Native {
		return t.Sprintf("<module %s (built-in)>", name)
	}
	switch {
	case !location.IsNil():
		return t.Sprintf("<module %s from %s>", name, location)
	case !loader.IsNilOrNone():
		return t.Sprintf("<module %s (%s)>", name, loader)
	}
	return t.Sprintf("<module %s>", name)
}

func namespacePackageRepr(t *Thread, name, loader Value) (Value, error) {
	path, err := t.GetAttrString(loader, "_path")
	if err != nil {
		return Nil, err
	}
	folders, err := t.Collect(path)
	if err != nil {
		return Nil, err
	}
	return t.Sprintf("<module %s (namespace) from %s>", name, t.NewList(folders).Value())
}

// moduleDict goes through __dict__, which a subclass may have replaced.
func moduleDict(t *Thread, self Value) (*Dict, error) {
	d, err := t.GetAttr(self, t.Name(NameDict))
	if err == nil && d.Kind() != KindDict {
		err = t.Errorf(TypeError, "<module>.__dict__ is not a dictionary")
	}
	return d.Dict(), err
}

func moduleDir(t *Thread, self Value, _ Args) (Value, error) {
	d, err := moduleDict(t, self)
	if err != nil {
		return Nil, err
	}
	if own := d.GetStr(t.Name(nameDir)); !own.IsNil() {
		return t.Call(own)
	}
	return t.NewList(d.Keys()).Value(), nil
}

func getModuleAnnotations(t *Thread, self Value) (Value, error) {
	d, err := moduleDict(t, self)
	if err != nil {
		return Nil, err
	}
	name := t.Name(NameAnnotations)
	if d.GetStr(name).IsNil() {
		d.SetStr(name, t.NewDict().Value())
	}
	return d.GetStr(name), nil
}

func setModuleAnnotations(t *Thread, self, value Value) error {
	switch d, err := moduleDict(t, self); {
	case err != nil:
		return err
	case !value.IsNil():
		d.SetStr(t.Name(NameAnnotations), value)
	case d.DeleteStr(t.Name(NameAnnotations)).IsNil():
		return t.Raise(AttributeError, t.Name(NameAnnotations).Value())
	}
	return nil
}
