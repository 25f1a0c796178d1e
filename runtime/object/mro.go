package object

import "slices"

var nameMRO = NewName("mro")

// computeMRO sets typ's MRO from its metaclass's mro(). It reports false if
// that call itself gave the class a newer one.
func (t *Thread) computeMRO(typ *Type) (bool, error) {
	before := typ.mroTuple
	method, owner := typ.Type().Find(t.Name(nameMRO))
	var mro []*Type
	var err error
	if overridden := owner == nil || owner.spec != TypeType; overridden {
		mro, err = t.customMRO(typ, method)
	} else {
		mro, err = t.defaultMRO(typ)
		owner = nil
	}
	if err != nil || typ.mroTuple != before {
		return false, err
	}
	typ.Origin.MROBy = owner
	typ.Origin.foreignMRO = owner != nil && slices.ContainsFunc(mro, func(class *Type) bool { return !typ.descendsFrom(class) })
	typ.setMRO(mro, t.tupleOfTypes(mro))
	return true, nil
}

func (typ *Type) setMRO(mro []*Type, tuple *Tuple) {
	typ.MRO, typ.mroTuple = mro, tuple
	typ.Modified()
}

func (typ *Type) descendsFrom(class *Type) bool {
	return typ == class || slices.ContainsFunc(typ.Bases.Items, func(base Value) bool { return base.AsType().IsSubtype(class) })
}

// customMRO calls an overridden mro() and checks that instances could stand for every class it names.
func (t *Thread) customMRO(typ *Type, method Value) ([]*Type, error) {
	if method.IsNil() {
		return nil, t.Raise(AttributeError, t.Name(nameMRO).Value())
	}
	result, err := t.callFound(method, typ.Value(), nil, nil)
	if err != nil {
		return nil, err
	}
	items, err := t.Items(result)
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, t.Errorf(TypeError, "type MRO must not be empty")
	}
	for _, item := range items {
		if item.Kind() != KindType {
			return nil, t.Errorf(TypeError, "mro() returned a non-class ('%s')", t.TypeName(item))
		}
		if !item.AsType().Classic && !typ.extendsLayoutOf(item.AsType()) {
			return nil, t.Errorf(TypeError, "mro() returned base with unsuitable layout ('%s')", item.AsType().Name)
		}
	}
	return typesOf(items), nil
}

func (typ *Type) extendsLayoutOf(other *Type) bool {
	solid := other.SolidBase()
	return typ.SolidBase().IsSubtype(solid) || typ.hasBaseInChain(solid)
}

func (typ *Type) hasBaseInChain(base *Type) bool {
	for ; typ != nil; typ = typ.Base {
		if typ == base {
			return true
		}
	}
	return false
}

// setBases is assignment to __bases__: every subclass gets a new MRO, or nothing changes.
func setBases(t *Thread, self, value Value) error {
	typ := self.AsType()
	if err := t.checkSettable(typ, "__bases__", value); err != nil {
		return err
	}
	best, err := t.checkNewBases(typ, value)
	if err != nil {
		return err
	}
	oldBases, oldBase := typ.Bases, typ.Base
	typ.Modified()
	typ.leaveBases()
	typ.Bases, typ.Base = value.Tuple(), best
	typ.joinBases()
	var undo []mroChange
	if err = t.recomputeMROs(typ, &undo); err != nil {
		for _, change := range slices.Backward(undo) {
			if change.class.mroTuple == change.replacement {
				change.class.setMRO(change.old, change.oldTuple)
			}
		}
		if typ.Bases == value.Tuple() {
			typ.leaveBases()
			typ.Bases, typ.Base = oldBases, oldBase
			typ.joinBases()
		}
		return err
	}
	for _, change := range undo {
		for slot := range slotCount {
			t.changeSlot(change.class, slot)
		}
	}
	return nil
}

func (t *Thread) checkNewBases(typ *Type, bases Value) (*Type, error) {
	if bases.Kind() != KindTuple {
		return nil, t.Errorf(TypeError, "can only assign tuple to %s.__bases__, not %s", typ.Name, t.TypeName(bases))
	}
	items := bases.Tuple().Items
	if len(items) == 0 {
		return nil, t.Errorf(TypeError, "can only assign non-empty tuple to %s.__bases__, not ()", typ.Name)
	}
	for _, item := range items {
		if item.Kind() != KindType {
			return nil, t.Errorf(TypeError, "%s.__bases__ must be tuple of classes, not '%s'", typ.Name, t.TypeName(item))
		}
		if base := item.AsType(); base.IsSubtype(typ) || base.hasBaseInChain(typ) {
			return nil, t.Errorf(TypeError, "a __bases__ item causes an inheritance cycle")
		}
	}
	best, err := t.BestBase(items)
	if err != nil {
		return nil, err
	}
	return best, t.checkSameLayout(typ.Base, best, "__bases__")
}

type mroChange struct {
	class                 *Type
	old                   []*Type
	oldTuple, replacement *Tuple
}

func (t *Thread) recomputeMROs(typ *Type, undo *[]mroChange) error {
	change := mroChange{class: typ, old: typ.MRO, oldTuple: typ.mroTuple}
	if changed, err := t.computeMRO(typ); !changed {
		return err
	}
	change.replacement = typ.mroTuple
	*undo = append(*undo, change)
	for _, subclass := range typ.Subclasses() {
		if err := t.recomputeMROs(subclass, undo); err != nil {
			return err
		}
	}
	return nil
}
