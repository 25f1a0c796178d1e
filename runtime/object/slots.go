package object

// The signatures of slots.
type (
	// UnaryFunc takes only the object.
	UnaryFunc = func(t *Thread, self Value) (Value, error)
	// BinaryFunc takes two operands. In Slots.Binary either may be the object,
	// and the answer to an operand it cannot handle is NotImplemented.
	BinaryFunc = func(t *Thread, a, b Value) (Value, error)
	// CallFunc takes positional arguments followed by the values of keywords.
	CallFunc = func(t *Thread, self Value, args []Value, keywords *Tuple) (Value, error)
	// SetterFunc stores value, or deletes if it is Nil.
	SetterFunc = func(t *Thread, self, value Value) error
	// StoreFunc stores value under key, or deletes if it is Nil.
	StoreFunc = func(t *Thread, self, key, value Value) error
	// RepeatFunc repeats a sequence.
	RepeatFunc = func(t *Thread, self Value, count int) (Value, error)
)

// Slots are a type's operations, as in CPython's PyTypeObject. Those of a class
// written in Python follow its special methods.
type Slots struct {
	Repr, Str UnaryFunc
	Hash      func(t *Thread, self Value) (int64, error)
	Call      CallFunc
	GetAttr   func(t *Thread, self Value, name *Str) (Value, error)
	SetAttr   func(t *Thread, self Value, name *Str, value Value) error // Nil deletes
	Compare   func(t *Thread, self, other Value, op CompareOp) (Value, error)
	Iter      UnaryFunc
	// Next reports the end with Nil and no error, or with StopIteration.
	Next UnaryFunc
	// NextPair is Next for a caller that would unpack a tuple of two, which it
	// saves making; it may decline. Like Spill, it serves only the type that set it.
	NextPair func(t *Thread, self Value) (first, second Value, declined bool, err error)
	// NextRow is Next for an iterator of new tuples, which may be asked for a temporary. It too serves only its own type.
	NextRow func(t *Thread, self Value, temporary bool) (Value, error)
	// LastRow returns where an iterator keeps the tuple that a loop has just unpacked.
	LastRow func(self Value) **Tuple
	// Left guesses how many items a native iterator has still to give, or is negative. It runs no Python code.
	Left func(self Value) int
	// Sources returns the iterators that a native one draws on. Such a type shows none of its arguments to a program unasked.
	Sources func(self Value) []Value
	// Get is __get__; either instance or owner may be Nil.
	Get func(t *Thread, descriptor, instance, owner Value) (Value, error)
	// Field, of a descriptor whose Get only reads an item of a tuple, says which. It is not inherited.
	Field    func(descriptor Value) int
	Set      StoreFunc // __set__ and __delete__
	Init     func(t *Thread, self Value, args []Value, keywords *Tuple) error
	New      func(t *Thread, class *Type, args []Value, keywords *Tuple) (Value, error)
	Finalize func(t *Thread, self Value) error // __del__

	Await, AIter, ANext UnaryFunc

	Binary  [BinaryOpCount]BinaryFunc
	InPlace [BinaryOpCount]BinaryFunc
	// PowMod is pow with a third argument that is not None.
	PowMod                func(t *Thread, base, exponent, modulus Value) (Value, error)
	Neg, Pos, Abs, Invert UnaryFunc
	Bool                  func(t *Thread, self Value) (bool, error)
	Int, Float, Index     UnaryFunc

	Len      func(t *Thread, self Value) (int, error)
	GetItem  BinaryFunc
	SetItem  StoreFunc
	Contains func(t *Thread, self, item Value) (bool, error)
	// Spill fills items, of length Len, with what iterating would give. It runs
	// no Python code, has no special method, and is not inherited.
	Spill func(t *Thread, self Value, items []Value)
	// Run is self[start:stop], whose bounds are still to be clipped. It too serves only the type that set it.
	Run func(t *Thread, self Value, start, stop int) Value
	// From is a call of exactly this type, with one positional argument or none. It saves going through New and Init.
	From Native
	// IsSequence says that GetItem takes positions: CPython's sq_item is set.
	IsSequence bool
	// The operators of sequences, tried after Binary and InPlace.
	Concat, InPlaceConcat BinaryFunc
	Repeat, InPlaceRepeat RepeatFunc

	Buffer func(t *Thread, self Value) (Buffer, error)
}

// SlotID numbers the fields of Slots.
type SlotID uint8

// The slots, in the order of their wrappers in a type's dict.
const (
	SlotRepr SlotID = iota
	SlotHash
	SlotCall
	SlotStr
	SlotGetAttr
	SlotSetAttr
	SlotCompare
	SlotIter
	SlotNext
	SlotGet
	SlotSet
	SlotInit
	SlotNew
	SlotFinalize
	SlotBuffer
	SlotAwait
	SlotAIter
	SlotANext
	SlotPowMod
	SlotNeg
	SlotPos
	SlotAbs
	SlotBool
	SlotInvert
	SlotInt
	SlotFloat
	SlotIndex
	SlotLen
	SlotGetItem
	SlotSetItem
	SlotConcat
	SlotRepeat
	SlotContains
	SlotInPlaceConcat
	SlotInPlaceRepeat
	// SlotBinary and SlotInPlace are each followed by one slot for each BinaryOp.
	SlotBinary
	SlotInPlace = SlotBinary + SlotID(BinaryOpCount)
	slotCount   = SlotInPlace + SlotID(BinaryOpCount)
)

// dynamicOwner marks a slot that looks its special method up at each call.
const dynamicOwner = 1<<16 - 1

// SlotOwner returns the native type whose Go function fills a slot; nil if the
// slot is empty or calls a special method written in Python.
func (typ *Type) SlotOwner(slot SlotID) *Spec {
	if owner := typ.slotOwner[slot]; owner != dynamicOwner {
		return specs[owner]
	}
	return nil
}

// SlotIsDynamic reports whether a slot calls a special method written in Python.
func (typ *Type) SlotIsDynamic(slot SlotID) bool { return typ.slotOwner[slot] == dynamicOwner }

// SelfIter is the Iter slot of an iterator.
func SelfIter(_ *Thread, self Value) (Value, error) { return self, nil }
