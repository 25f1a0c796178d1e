package object

var nameDir = NewName("__dir__")

// Dir is dir(v).
func (t *Thread) Dir(v Value) (Value, error) {
	listing, err := t.CallSpecial(v, t.Name(nameDir))
	if err != nil {
		return Nil, err
	}
	if listing.IsNil() {
		return Nil, t.Errorf(TypeError, "object does not provide __dir__")
	}
	names, err := t.Collect(listing)
	if err != nil {
		return Nil, err
	}
	list := t.NewList(names).Value()
	_, err = t.CallMethod(list, "sort")
	return OrError(list, err)
}

func objectDir(t *Thread, self Value, _ Args) (Value, error) {
	own, err := t.OptionalAttr(self, t.Name(NameDict))
	if err != nil {
		return Nil, err
	}
	names := t.NewDict()
	if own.Kind() == KindDict {
		names = own.Dict().Copy(t)
	}
	class, err := t.OptionalAttr(self, t.Name(NameClass))
	if !class.IsNil() {
		err = t.addClassNames(names, class, map[Value]bool{})
	}
	return OrError(t.NewList(names.Keys()).Value(), err)
}

func typeDir(t *Thread, self Value, _ Args) (Value, error) {
	names := t.NewDict()
	err := t.addClassNames(names, self, map[Value]bool{})
	return OrError(t.NewList(names.Keys()).Value(), err)
}

// addClassNames follows __dict__ and __bases__, which a class-like object may fake.
func (t *Thread) addClassNames(names *Dict, class Value, seen map[Value]bool) error {
	if seen[class] {
		return nil
	}
	seen[class] = true
	if err := t.Enter(""); err != nil {
		return err
	}
	defer t.Leave()
	own, err := t.OptionalAttr(class, t.Name(NameDict))
	if !own.IsNil() {
		if t.TypeOf(own).spec == MappingProxyType {
			own = As[MappingProxy](own).Mapping
		}
		err = names.Merge(t, own, nil)
	}
	if err != nil {
		return err
	}
	bases, err := t.OptionalAttr(class, t.Name(NameBases))
	if bases.IsNil() {
		return err
	}
	return t.Each(bases, func(base Value) error { return t.addClassNames(names, base, seen) })
}
