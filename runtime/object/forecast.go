package object

// When the rules would begin by calling a special method written in Python, the virtual
// machine may call it itself, and so stay in its loop. It comes back only if the method declines.

// OperatorMethod returns the function that a op b, or a op= b, calls first, with a and b; or nil.
func (t *Thread) OperatorMethod(op BinaryOp, inPlace bool, a, b Value) *Function {
	left := a.Header().Type()
	if inPlace && left.Slots.InPlace[op] != nil {
		return nil
	}
	return t.firstMethod(left, SlotBinary+SlotID(op), operatorNames[op], b)
}

// ComparisonMethod is OperatorMethod for a comparison.
func (t *Thread) ComparisonMethod(op CompareOp, a, b Value) *Function {
	return t.firstMethod(a.Header().Type(), SlotCompare, compareNames[op], b)
}

func (t *Thread) firstMethod(left *Type, slot SlotID, name Name, b Value) *Function {
	// A subclass on the right may go first.
	if t.declined || b.IsHeap() && b.Header().Type() != left && b.Header().Type().spec == nil && b.Header().Type().IsSubtype(left) {
		return nil
	}
	return t.specialFunction(left, slot, name)
}

// DescriptorMethod returns the function that is a descriptor's __get__ or __set__, or nil.
func (t *Thread) DescriptorMethod(descriptor Value, slot SlotID) *Function {
	return t.specialFunction(t.TypeOf(descriptor), slot, pick(slot == SlotGet, nameGet, nameSet))
}

// SpecialMethod returns the function that one of an object's slots would only call, or nil.
func (t *Thread) SpecialMethod(h *Header, slot SlotID, name Name) *Function {
	return t.specialFunction(h.Type(), slot, name)
}

// IsShallow reports whether the virtual machine may call special methods itself.
// Further down they recurse in Go, so that a runaway ends in RecursionError as it does in CPython.
func (t *Thread) IsShallow() bool { return t.Depth < maxNativeDepth }

func (t *Thread) specialFunction(typ *Type, slot SlotID, name Name) *Function {
	if typ.SlotIsDynamic(slot) && t.observer == nil && t.dynamic == &dynamicSlots && t.IsShallow() {
		if method := t.Lookup(typ, t.Name(name)); method.IsHeap() && method.Header().Exact() == KindFunction {
			return method.Function()
		}
	}
	return nil
}

// SetDeclined says whether the next operator's first method has been called already, and gave NotImplemented.
func (t *Thread) SetDeclined(declined bool) { t.declined = declined }
