package object

// dynamicSlots holds, for each slot, the function that calls its special method.
// The slots of sequences have none: a class's __add__ and __mul__ fill Binary.
var dynamicSlots Slots

// init ties each slot to its special methods, both ways.
func init() {
	d := &dynamicSlots
	unary(SlotRepr, "__repr__", func(s *Slots) *UnaryFunc { return &s.Repr })
	d.Repr = dynamicRepr

	field(SlotHash, func(s *Slots) *func(*Thread, Value) (int64, error) { return &s.Hash }, func(s *Slots) bool { return s.Hash != nil })
	special("__hash__", SlotHash, wrapHash)
	d.Hash = dynamicHash

	field(SlotCall, func(s *Slots) *CallFunc { return &s.Call }, func(s *Slots) bool { return s.Call != nil })
	special("__call__", SlotCall, wrapCall)
	d.Call = dynamicCall

	unary(SlotStr, "__str__", func(s *Slots) *UnaryFunc { return &s.Str })
	nameAttributeSlots()

	field(SlotCompare, func(s *Slots) *func(*Thread, Value, Value, CompareOp) (Value, error) { return &s.Compare },
		func(s *Slots) bool { return s.Compare != nil })
	for op, name := range [...]string{"__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"} {
		compareNames[op] = special(name, SlotCompare, wrapCompare(CompareOp(op)))
	}
	d.Compare = dynamicCompare

	unary(SlotIter, "__iter__", func(s *Slots) *UnaryFunc { return &s.Iter })
	d.Iter = dynamicIter
	unary(SlotNext, "__next__", func(s *Slots) *UnaryFunc { return &s.Next })
	nameDescriptorSlots()
	nameLifeSlots()

	field(SlotBuffer, func(s *Slots) *func(*Thread, Value) (Buffer, error) { return &s.Buffer }, func(s *Slots) bool { return s.Buffer != nil })
	special("__buffer__", SlotBuffer, wrapBuffer)
	d.Buffer = dynamicBuffer

	d.Await = dynamicAsync(unary(SlotAwait, "__await__", func(s *Slots) *UnaryFunc { return &s.Await }))
	d.AIter = dynamicAsync(unary(SlotAIter, "__aiter__", func(s *Slots) *UnaryFunc { return &s.AIter }))
	d.ANext = dynamicAsync(unary(SlotANext, "__anext__", func(s *Slots) *UnaryFunc { return &s.ANext }))
	nameNumberSlots()
	nameContainerSlots()
}

func unary(slot SlotID, text string, at func(*Slots) *UnaryFunc) Name {
	field(slot, at, func(s *Slots) bool { return *at(s) != nil })
	name := special(text, slot, wrapUnary(at))
	*at(&dynamicSlots) = dynamicUnary(name)
	return name
}

func binary(slot SlotID, at func(*Slots) *BinaryFunc) func(*Slots) *BinaryFunc {
	field(slot, at, func(s *Slots) bool { return *at(s) != nil })
	return at
}

func nameAttributeSlots() {
	field(SlotGetAttr, func(s *Slots) *func(*Thread, Value, *Str) (Value, error) { return &s.GetAttr }, func(s *Slots) bool { return s.GetAttr != nil })
	special("__getattribute__", SlotGetAttr, wrapGetAttr)
	special("__getattr__", SlotGetAttr, wrapper{})
	dynamicSlots.GetAttr = dynamicGetAttr

	field(SlotSetAttr, func(s *Slots) *func(*Thread, Value, *Str, Value) error { return &s.SetAttr }, func(s *Slots) bool { return s.SetAttr != nil })
	store := dynamicStore(special("__setattr__", SlotSetAttr, wrapSetAttr(2)), special("__delattr__", SlotSetAttr, wrapSetAttr(1)))
	dynamicSlots.SetAttr = func(t *Thread, self Value, name *Str, value Value) error { return store(t, self, name.Value(), value) }
}

func nameDescriptorSlots() {
	field(SlotGet, func(s *Slots) *func(*Thread, Value, Value, Value) (Value, error) { return &s.Get }, func(s *Slots) bool { return s.Get != nil })
	special("__get__", SlotGet, wrapGet)
	dynamicSlots.Get = dynamicGet
	store(SlotSet, "__set__", "__delete__", "instance", func(s *Slots) *StoreFunc { return &s.Set })
}

func store(slot SlotID, set, remove, key string, at func(*Slots) *StoreFunc) {
	field(slot, at, func(s *Slots) bool { return *at(s) != nil })
	setter, remover := wrapStore(at, key+", value", 2), wrapStore(at, key, 1)
	if slot == SlotSetItem {
		setter, remover = wrapSubscript(setter), wrapSubscript(remover)
	}
	*at(&dynamicSlots) = dynamicStore(special(set, slot, setter), special(remove, slot, remover))
}

func nameLifeSlots() {
	field(SlotInit, func(s *Slots) *func(*Thread, Value, []Value, *Tuple) error { return &s.Init }, func(s *Slots) bool { return s.Init != nil })
	special("__init__", SlotInit, wrapInit)
	dynamicSlots.Init = dynamicInit

	field(SlotNew, func(s *Slots) *func(*Thread, *Type, []Value, *Tuple) (Value, error) { return &s.New }, func(s *Slots) bool { return s.New != nil })
	special("__new__", SlotNew, wrapper{})
	dynamicSlots.New = dynamicNew

	field(SlotFinalize, func(s *Slots) *func(*Thread, Value) error { return &s.Finalize }, func(s *Slots) bool { return s.Finalize != nil })
	special("__del__", SlotFinalize, wrapFinalize)
	dynamicSlots.Finalize = dynamicFinalize
}

func nameNumberSlots() {
	operator := func(ops ...BinaryOp) {
		for _, op := range ops {
			slot, stem := SlotBinary+SlotID(op), operators[op].stem
			binary(slot, func(s *Slots) *BinaryFunc { return &s.Binary[op] })
			operatorNames[op] = special("__"+stem+"__", slot, wrapOperator(op, false))
			dynamicSlots.Binary[op] = dynamicBinary(slot, operatorNames[op], special("__r"+stem+"__", slot, wrapOperator(op, true)))
		}
	}
	inPlace := func(ops ...BinaryOp) {
		for _, op := range ops {
			slot := SlotInPlace + SlotID(op)
			at := binary(slot, func(s *Slots) *BinaryFunc { return &s.InPlace[op] })
			if op != DivMod {
				dynamicSlots.InPlace[op] = dynamicOneArgument(special("__i"+operators[op].stem+"__", slot, wrapBinary(at, "value")))
			}
		}
	}
	operator(Add, Sub, Mul, Mod, DivMod, Pow)
	field(SlotPowMod, func(s *Slots) *func(*Thread, Value, Value, Value) (Value, error) { return &s.PowMod }, func(s *Slots) bool { return s.PowMod != nil })
	special("__pow__", SlotPowMod, wrapper{})
	special("__rpow__", SlotPowMod, wrapper{}) // never called for it, but in CPython the three share a slot
	dynamicSlots.PowMod = dynamicPowMod
	unary(SlotNeg, "__neg__", func(s *Slots) *UnaryFunc { return &s.Neg })
	unary(SlotPos, "__pos__", func(s *Slots) *UnaryFunc { return &s.Pos })
	unary(SlotAbs, "__abs__", func(s *Slots) *UnaryFunc { return &s.Abs })
	field(SlotBool, func(s *Slots) *func(*Thread, Value) (bool, error) { return &s.Bool }, func(s *Slots) bool { return s.Bool != nil })
	special("__bool__", SlotBool, wrapBool)
	dynamicSlots.Bool = dynamicBool
	unary(SlotInvert, "__invert__", func(s *Slots) *UnaryFunc { return &s.Invert })
	operator(LShift, RShift, And, Xor, Or)
	unary(SlotInt, "__int__", func(s *Slots) *UnaryFunc { return &s.Int })
	unary(SlotFloat, "__float__", func(s *Slots) *UnaryFunc { return &s.Float })
	inPlace(Add, Sub, Mul, Mod, Pow, LShift, RShift, And, Xor, Or)
	operator(FloorDiv, TrueDiv)
	inPlace(FloorDiv, TrueDiv, DivMod)
	unary(SlotIndex, "__index__", func(s *Slots) *UnaryFunc { return &s.Index })
	operator(MatMul)
	inPlace(MatMul)
}

func nameContainerSlots() {
	field(SlotLen, func(s *Slots) *func(*Thread, Value) (int, error) { return &s.Len }, func(s *Slots) bool { return s.Len != nil })
	special("__len__", SlotLen, wrapLen)
	dynamicSlots.Len = dynamicLen

	getItem := binary(SlotGetItem, func(s *Slots) *BinaryFunc { return &s.GetItem })
	dynamicSlots.GetItem = dynamicOneArgument(special("__getitem__", SlotGetItem, wrapSubscript(wrapBinary(getItem, "key"))))
	store(SlotSetItem, "__setitem__", "__delitem__", "key", func(s *Slots) *StoreFunc { return &s.SetItem })

	repeat := func(slot SlotID, at func(*Slots) *RepeatFunc, names ...string) {
		field(slot, at, func(s *Slots) bool { return *at(s) != nil })
		for _, name := range names {
			special(name, slot, wrapRepeat(at))
		}
	}
	special("__add__", SlotConcat, wrapBinary(binary(SlotConcat, func(s *Slots) *BinaryFunc { return &s.Concat }), "value"))
	repeat(SlotRepeat, func(s *Slots) *RepeatFunc { return &s.Repeat }, "__mul__", "__rmul__")

	field(SlotContains, func(s *Slots) *func(*Thread, Value, Value) (bool, error) { return &s.Contains }, func(s *Slots) bool { return s.Contains != nil })
	special("__contains__", SlotContains, wrapContains)
	dynamicSlots.Contains = dynamicContains

	special("__iadd__", SlotInPlaceConcat, wrapBinary(binary(SlotInPlaceConcat, func(s *Slots) *BinaryFunc { return &s.InPlaceConcat }), "value"))
	repeat(SlotInPlaceRepeat, func(s *Slots) *RepeatFunc { return &s.InPlaceRepeat }, "__imul__")
}
