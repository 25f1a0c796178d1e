package object

// SlotUse is the event of a rule calling a slot of Class.
type SlotUse struct {
	Class    *Type
	Slot     SlotID
	Args     []Value // borrowed; the last is Nil for a deletion
	Keywords *Tuple
	Compare  CompareOp // for SlotCompare
	// Reflected says that Class is that of an operator's right operand.
	Reflected bool
}

// EmptySlot is the event of a rule wanting a slot that Class does not fill.
type EmptySlot struct {
	Class     *Type
	Slot      SlotID
	Reflected bool
}

// Methods returns the names of the special methods that the slot serves.
func (slot SlotID) Methods() []string {
	var names []string
	for _, m := range methodsOfSlot[slot] {
		names = append(names, m.name.String())
	}
	return names
}

// HasSlot reports whether a slot is filled.
func (typ *Type) HasSlot(slot SlotID) bool { return slotFields[slot].isSet(&typ.Slots) }

// traced returns f, the function in a slot of typ that a rule is about to use.
// Under an observer it returns one that also reports the call.
func traced[F any](t *Thread, typ *Type, slot SlotID, f F) F {
	if t.observer != nil {
		return reporting(t, typ, slot, f, false)
	}
	return f
}

// operandSlot is traced for the slot of an operator, of which typ is the left operand's class or else the right one's.
func (t *Thread) operandSlot(typ *Type, op BinaryOp, left Value) BinaryFunc {
	if t.observer != nil {
		return t.reportingOperand(typ, op, left)
	}
	return typ.Slots.Binary[op]
}

func (t *Thread) reportingOperand(typ *Type, op BinaryOp, left Value) BinaryFunc {
	return reporting(t, typ, SlotBinary+SlotID(op), typ.Slots.Binary[op], typ != t.TypeOf(left))
}

func reporting[F any](t *Thread, typ *Type, slot SlotID, f F, reflected bool) F {
	if !typ.HasSlot(slot) {
		t.Emit(&EmptySlot{typ, slot, reflected})
		return f
	}
	return (&SlotUse{Class: typ, Slot: slot, Reflected: reflected}).around(f).(F)
}

// around wraps a slot function of any signature so that it reports c.
func (c *SlotUse) around(slot any) any {
	report := func(t *Thread, run func() (Value, error), args ...Value) (Value, error) {
		c.Args = args
		return t.during(c, run)
	}
	switch f := slot.(type) {
	case UnaryFunc:
		return func(t *Thread, v Value) (Value, error) {
			return report(t, func() (Value, error) { return f(t, v) }, v)
		}
	case BinaryFunc:
		return func(t *Thread, a, b Value) (Value, error) {
			return report(t, func() (Value, error) { return f(t, a, b) }, a, b)
		}
	case RepeatFunc:
		return func(t *Thread, v Value, count int) (Value, error) {
			return report(t, func() (Value, error) { return f(t, v, count) }, v, t.Int(count))
		}
	case StoreFunc:
		return func(t *Thread, v, key, value Value) error {
			_, err := report(t, func() (Value, error) { return None, f(t, v, key, value) }, v, key, value)
			return err
		}
	case func(*Thread, Value, Value, CompareOp) (Value, error):
		return func(t *Thread, a, b Value, op CompareOp) (Value, error) {
			c.Compare = op
			return report(t, func() (Value, error) { return f(t, a, b, op) }, a, b)
		}
	case func(*Thread, *Type, []Value, *Tuple) (Value, error):
		return func(t *Thread, class *Type, args []Value, keywords *Tuple) (Value, error) {
			c.Keywords = keywords
			return report(t, func() (Value, error) { return f(t, class, args, keywords) }, append([]Value{class.Value()}, args...)...)
		}
	case func(*Thread, Value, []Value, *Tuple) error:
		return func(t *Thread, v Value, args []Value, keywords *Tuple) error {
			c.Keywords = keywords
			_, err := report(t, func() (Value, error) { return None, f(t, v, args, keywords) }, append([]Value{v}, args...)...)
			return err
		}
	case func(*Thread, Value) (bool, error):
		return func(t *Thread, v Value) (truth bool, err error) {
			_, err = report(t, func() (Value, error) { truth, err = f(t, v); return Bool(truth), err }, v)
			return truth, err
		}
	case func(*Thread, Value, Value) (bool, error):
		return func(t *Thread, v, item Value) (found bool, err error) {
			_, err = report(t, func() (Value, error) { found, err = f(t, v, item); return Bool(found), err }, v, item)
			return found, err
		}
	case func(*Thread, Value) (int, error):
		return func(t *Thread, v Value) (n int, err error) {
			_, err = report(t, func() (Value, error) { n, err = f(t, v); return t.Int(n), err }, v)
			return n, err
		}
	case func(*Thread, Value) (int64, error):
		return func(t *Thread, v Value) (n int64, err error) {
			_, err = report(t, func() (Value, error) { n, err = f(t, v); return t.Int64(n), err }, v)
			return n, err
		}
	}
	return slot
}
