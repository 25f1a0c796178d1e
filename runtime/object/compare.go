package object

// CompareOp is a rich comparison.
type CompareOp uint8

// The comparisons, numbered as CPython numbers them.
const (
	Lt CompareOp = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

func (op CompareOp) String() string { return [...]string{"<", "<=", "==", "!=", ">", ">="}[op] }

// Reflected returns the comparison that holds with the operands swapped.
func (op CompareOp) Reflected() CompareOp { return [...]CompareOp{Gt, Ge, Eq, Ne, Lt, Le}[op] }

// IsEquality reports whether op is == or !=.
func (op CompareOp) IsEquality() bool { return op == Eq || op == Ne }

// Holds applies op to an ordering that is negative, zero or positive.
func (op CompareOp) Holds(order int) bool {
	switch {
	case order < 0:
		return op == Lt || op == Le || op == Ne
	case order > 0:
		return op == Gt || op == Ge || op == Ne
	}
	return op == Le || op == Eq || op == Ge
}

// Compare is a op b. The right operand is asked first if its type is a subclass of the left one's.
func (t *Thread) Compare(op CompareOp, a, b Value) (Value, error) {
	if err := t.Enter(" in comparison"); err != nil {
		return Nil, err
	}
	if a.Exact() != KindTuple || b.Exact() != KindTuple {
		a.Expose() // to a method of the other
		b.Expose()
	}
	if t.observer != nil {
		t.Emit(&Operation{op.String(), a, b})
	}
	if own := t.Dialect.Compare; own != nil {
		result, err := own(t, op, a, b)
		t.Leave()
		return result, err
	}
	left, right := t.TypeOf(a), t.TypeOf(b)
	if left.SlotIsDynamic(SlotCompare) {
		if method := t.firstMethod(left, SlotCompare, compareNames[op], b); method != nil {
			result, err := t.Hooks.CallFunction(t, method, 2, a, b, Nil)
			if !result.IsNotImplemented() {
				t.Leave()
				return result, err
			}
			t.declined = true
		}
	}
	rightFirst := left != right && right.IsSubtype(left)
	result, err := NotImplemented, error(nil)
	if rightFirst {
		t.noteRightFirst(left, right)
		result, err = t.tryCompare(right, b, a, op.Reflected())
	}
	if result.IsNotImplemented() {
		result, err = t.tryCompare(left, a, b, op)
	}
	if result.IsNotImplemented() && !rightFirst {
		result, err = t.tryCompare(right, b, a, op.Reflected())
	}
	t.declined = false
	t.Leave()
	switch {
	case !result.IsNotImplemented():
		return result, err
	case op.IsEquality():
		holds := a.Is(b) == (op == Eq)
		if t.observer != nil {
			t.Emit(&ByIdentity{holds})
		}
		return Bool(holds), nil
	}
	return Nil, t.Errorf(TypeError, "'%s' not supported between instances of '%s' and '%s'", op, left.Name, right.Name)
}

func (t *Thread) tryCompare(typ *Type, self, other Value, op CompareOp) (Value, error) {
	if typ.Slots.Compare == nil {
		return NotImplemented, nil
	}
	return traced(t, typ, SlotCompare, typ.Slots.Compare)(t, self, other, op)
}

// CompareBool is bool(a op b).
func (t *Thread) CompareBool(op CompareOp, a, b Value) (bool, error) {
	result, err := t.Compare(op, a, b)
	if err != nil || result.IsBool() {
		return result.IsTrue(), err
	}
	return t.Truth(result)
}

// Equal is "a is b or a == b", the test that containers use.
func (t *Thread) Equal(a, b Value) (bool, error) {
	switch {
	case a.p == b.p:
		return true, nil
	case BothInts(a, b):
		return a.n == b.n, nil
	case a.IsExactStr() && b.IsExactStr():
		return a.Str().S == b.Str().S, nil
	}
	if ordering := t.PlainEquality(a, b); ordering != 0 && t.observer == nil {
		return ordering == Same, nil
	}
	return t.CompareBool(Eq, a, b)
}

// Truth is bool(v).
func (t *Thread) Truth(v Value) (bool, error) {
	switch {
	case v.IsBool() || v.IsInt():
		return v.n != 0, nil
	case v.IsNone():
		return false, nil
	}
	typ := t.TypeOf(v)
	if truth := traced(t, typ, SlotBool, typ.Slots.Bool); truth != nil {
		return truth(t, v)
	}
	if length := traced(t, typ, SlotLen, typ.Slots.Len); length != nil {
		n, err := length(t, v)
		return n > 0, err
	}
	return true, nil
}

// Flag is the truth of an optional argument.
func (t *Thread) Flag(v Value, fallback bool) (bool, error) {
	if v.IsNil() {
		return fallback, nil
	}
	return t.Truth(v)
}
