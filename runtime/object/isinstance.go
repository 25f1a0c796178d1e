package object

import "slices"

var nameArgs = NewName("__args__")

// IsInstance is isinstance(v, class).
func (t *Thread) IsInstance(v, class Value) (bool, error) {
	typ, classes := t.TypeOf(v), []Value{class}
	if class.IsExactly(KindTuple) {
		classes = class.Tuple().Items
	}
	if typ.honestAt != typ.version || typ.version == 0 {
		return t.askIsInstance(v, class)
	}
	for _, member := range classes {
		if holds, known := t.knownVerdict(typ, member); !known {
			return t.askIsInstance(v, class)
		} else if holds {
			return true, nil
		}
	}
	return false, nil
}

// knownVerdict is IsInstance for the instances of an honest type, where that takes no call.
func (t *Thread) knownVerdict(typ *Type, class Value) (holds, known bool) {
	if class.IsExactly(KindType) {
		return slices.Contains(typ.MRO, class.AsType()), true
	} else if class.p == typ.Value().p || !class.IsHeap() || class.Header().Kind() != KindType {
		return true, class.p == typ.Value().p
	}
	v := t.verdictOf(typ, class.AsType())
	return v.holds, v.verdictKey == keyOfVerdict(typ, class.AsType()) && v.meta != 0 && !t.traced
}

func (t *Thread) askIsInstance(v, class Value) (bool, error) {
	if typ := t.TypeOf(v); typ.Value().p == class.p {
		t.isHonest(typ)
		return t.Judge(true, ByExactType, v, class, Nil), nil
	} else if class.Exact() == KindType {
		t.isHonest(typ)
		return t.RealIsInstance(v, class)
	}
	return t.checkClass(v, class, NameInstanceCheck, (*Thread).IsInstance, (*Thread).RealIsInstance)
}

// IsSubclass is issubclass(derived, class).
func (t *Thread) IsSubclass(derived, class Value) (bool, error) {
	if class.Exact() == KindType {
		if derived.p == class.p {
			return t.Judge(true, ByMRO, derived, class, Nil), nil
		}
		return t.RealIsSubclass(derived, class)
	}
	return t.checkClass(derived, class, NameSubclassCheck, (*Thread).IsSubclass, (*Thread).RealIsSubclass)
}

type classTest func(t *Thread, v, class Value) (bool, error)

// checkClass tries each member of a tuple or union, or else lets the class's metaclass decide.
func (t *Thread) checkClass(v, class Value, hook Name, again, fallback classTest) (found bool, err error) {
	if err := t.Enter(pick(hook == NameInstanceCheck, " in __instancecheck__", " in __subclasscheck__")); err != nil {
		return false, err
	}
	defer t.Leave()
	if t.TypeOf(class).spec == UnionType {
		if class, err = t.GetAttr(class, t.Name(nameArgs)); err != nil {
			return false, err
		}
	}
	if class.Kind() == KindTuple {
		for _, member := range class.Tuple().Items {
			if found, err = again(t, v, member); found || err != nil {
				break
			}
		}
		return found, err
	}
	verdict, err := t.CallSpecial(class, t.Name(hook), v)
	switch {
	case err != nil:
		return false, err
	case verdict.IsNil():
		return fallback(t, v, class)
	}
	return t.Truth(verdict)
}

// RealIsInstance is type.__instancecheck__: the real type counts, and so does what __class__ claims.
func (t *Thread) RealIsInstance(v, class Value) (bool, error) {
	if class.Kind() != KindType {
		if err := t.requireClass(class, "isinstance() arg 2 must be a type, a tuple of types, or a union"); err != nil {
			return false, err
		}
	} else if typ := t.TypeOf(v); t.Judge(typ.countsAs(class.AsType()), ByMRO, typ.Value(), class, Nil) {
		return true, nil
	}
	if class.Kind() == KindType && t.isHonest(t.TypeOf(v)) {
		return false, nil
	}
	claimed, err := t.OptionalAttr(v, t.Name(NameClass))
	switch {
	case claimed.IsNil():
		return false, err
	case class.Kind() == KindType:
		differs := claimed.Kind() == KindType && claimed.AsType() != t.TypeOf(v)
		return differs && t.Judge(claimed.AsType().countsAs(class.AsType()), ByClassAttribute, v, class, claimed), nil
	}
	found, err := t.descendsByBases(claimed, class)
	return t.Judge(found, ByBasesAttribute, v, class, claimed), err
}

// isHonest reports whether instances are known not to lie about __class__.
func (t *Thread) isHonest(typ *Type) bool {
	honest := t.observer == nil && typ.SlotOwner(SlotGetAttr) == ObjectType && (isObjectClassAttribute(t.Lookup(typ, t.Name(NameClass))) || typ.spec != nil)
	if honest {
		typ.honestAt = typ.version
	}
	return honest
}

// RealIsSubclass is type.__subclasscheck__. Anything with a tuple for __bases__ counts as a class.
func (t *Thread) RealIsSubclass(derived, class Value) (bool, error) {
	if derived.Kind() == KindType && class.Kind() == KindType {
		return t.Judge(derived.AsType().countsAs(class.AsType()), ByMRO, derived, class, Nil), nil
	}
	if err := t.requireClass(derived, "issubclass() arg 1 must be a class"); err != nil {
		return false, err
	}
	if err := t.requireClass(class, "issubclass() arg 2 must be a class, a tuple of classes, or a union"); err != nil {
		return false, err
	}
	found, err := t.descendsByBases(derived, class)
	return t.Judge(found, ByBasesAttribute, derived, class, Nil), err
}

func (t *Thread) requireClass(v Value, complaint string) error {
	bases, err := t.OptionalAttr(v, t.Name(NameBases))
	if err == nil && bases.Kind() != KindTuple {
		return t.Errorf(TypeError, "%s", complaint)
	}
	return err
}

func (t *Thread) descendsByBases(derived, class Value) (bool, error) {
	for !derived.Is(class) {
		bases, err := t.OptionalAttr(derived, t.Name(NameBases))
		if bases.Kind() != KindTuple {
			return false, err
		}
		if items := bases.Tuple().Items; len(items) != 1 {
			return t.anyDescends(items, class)
		}
		derived = bases.Tuple().Items[0]
	}
	return true, nil
}

func (t *Thread) anyDescends(bases []Value, class Value) (bool, error) {
	if err := t.Enter(" in __issubclass__"); err != nil {
		return false, err
	}
	defer t.Leave()
	for _, base := range bases {
		if found, err := t.descendsByBases(base, class); found || err != nil {
			return found, err
		}
	}
	return false, nil
}
