package object

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const wordSize = 8

//go:generate python3.12 layouts.py
//go:embed layouts.txt
var layoutTable string

var layoutRows = rowsOf(layoutTable)

// rowsOf indexes a generated table by its first column, when that is first needed.
func rowsOf(table string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		rows := make(map[string]string, strings.Count(table, "\n"))
		for line := range strings.Lines(table) {
			name, rest, _ := strings.Cut(line, "\t")
			rows[name] = rest
		}
		return rows
	})
}

// cpythonLayout returns the layout of CPython's native type with this tp_name.
func cpythonLayout(name string) (Layout, bool) {
	row, ok := layoutRows()[name]
	var numbers [5]int
	i := 0
	for field := range strings.FieldsSeq(row) {
		numbers[i], _ = strconv.Atoi(field)
		i++
	}
	return Layout{numbers[0], numbers[1], numbers[2], numbers[3], TypeFlags(numbers[4])}, ok
}

// startingOrder sorts built-in types as CPython makes them, and all others after them.
func (typ *Type) startingOrder() int {
	if typ.spec == nil || !typ.Has(FlagStaticBuiltin) {
		return len(layoutTable)
	}
	return strings.Index(layoutTable, "\n"+typ.Name+"\t")
}

// SolidBase returns the nearest class along __base__, typ included, that adds storage to instances.
func (typ *Type) SolidBase() *Type {
	for typ.Base != nil && typ.BasicSize == typ.Base.BasicSize && typ.ItemSize == typ.Base.ItemSize &&
		typ.native.Struct == typ.Base.native.Struct && typ.slotCount == typ.Base.slotCount {
		typ = typ.Base
	}
	return typ
}

// LayoutConflict is the event of two bases that both add storage.
type LayoutConflict struct {
	Bases []*Type
	// First and Second are among Bases; their SolidBase are the ones that clash.
	First, Second *Type
}

// BestBase picks __base__: the first base whose layout extends those of all the others.
func (t *Thread) BestBase(bases []Value) (*Type, error) {
	var best *Type
	for _, item := range bases {
		if item.Kind() != KindType {
			return nil, t.Errorf(TypeError, "bases must be types")
		}
		base := item.AsType()
		switch {
		case base.Classic:
		case !base.Has(FlagBaseType):
			return nil, t.Errorf(TypeError, "type '%s' is not an acceptable base type", base.Name)
		case best != nil && best.SolidBase().IsSubtype(base.SolidBase()):
		case best == nil || base.SolidBase().IsSubtype(best.SolidBase()):
			best = base
		default:
			classes := typesOf(slices.DeleteFunc(slices.Clone(bases), func(v Value) bool { return v.Kind() != KindType }))
			return nil, t.fail(&LayoutConflict{classes, best, base}, "multiple bases have instance lay-out conflict")
		}
	}
	if best == nil {
		return nil, t.Errorf(TypeError, "a new-style class can't have only classic bases")
	}
	return best, nil
}

// SlotNames returns the members that the class's own __slots__ made, in storage order.
func (typ *Type) SlotNames() []*Str { return typ.slotNames }

// checkSameLayout allows an object or class to change from one type to another
// only if their instances are laid out alike.
func (t *Thread) checkSameLayout(from, to *Type, attribute string) error {
	if from.Has(FlagGC) != to.Has(FlagGC) {
		return t.Errorf(TypeError, "%s assignment: '%s' deallocator differs from '%s'", attribute, to.Name, from.Name)
	}
	const managed = FlagManagedDict | FlagManagedWeakRef
	a, b := from.lastToChangeLayout(), to.lastToChangeLayout()
	alike := a == b || a.Base == b.Base && a.spec == nil && b.spec == nil && a.BasicSize == b.BasicSize &&
		slices.EqualFunc(a.slotNames, b.slotNames, func(x, y *Str) bool { return x.S == y.S })
	if !alike || from.Flags&managed != to.Flags&managed || from.native.Struct != to.native.Struct {
		return t.Errorf(TypeError, "%s assignment: '%s' object layout differs from '%s'", attribute, to.Name, from.Name)
	}
	return nil
}

func (typ *Type) lastToChangeLayout() *Type {
	for base := typ.Base; base != nil && typ.BasicSize == base.BasicSize && typ.ItemSize == base.ItemSize &&
		typ.DictOffset == base.DictOffset && typ.WeakRefOffset == base.WeakRefOffset &&
		typ.Has(FlagGC) == base.Has(FlagGC); base = typ.Base {
		typ = base
	}
	return typ
}
