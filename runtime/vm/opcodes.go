package vm

// opcode picks a fast path in the loop.
type opcode uint8

const (
	opSlow opcode = iota // straight to the handler
	opTrap
	opMove
	opJump
	opLoop
	opSwap
	opTruth
	opIs
	opEquals
	opCompare
	opNegate
	opAdd
	opSub
	opMul
	opTrueDiv
	opFloorDiv
	opMod
	opAnd
	opOr
	opXor
	opRShift
	opLShift
	opAppend
	opGetItem
	opSetItem
	opGetEntry // of a dict, where arg says that the key was last time
	opGetChar
	opGetAttr
	opGetMethod
	opGetFromClass
	opGetFromDict
	opSetAttr
	opLoadGlobal
	opLoadName
	opStoreName
	opLoadDeref
	opStoreDeref
	opCopyFreeVars
	opUnpack // has no fast path, but marks the instruction
	opUnpackPair
	opStartLoop
	opForIter
	opCallMethod // b may be Nil
	opCall       // b is Nil
	opReturn
	opYield
	// lastOpcode is a mask, which spares the loop a check of bounds.
	lastOpcode opcode = 63
)
