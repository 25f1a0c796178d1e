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
	opJumpIfNone
	opEquals
	opCompare
	opSpecial // an operator or a subscript that calls a method written in Python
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
	opFormat // with no conversion and no spec
	opAppend
	opGetItem
	opSetItem
	opGetEntry // of a dict, where arg says that the key was last time
	opGetChar
	opGetStored // every plan is PlanStored, and no call follows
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
	opSend
	opCallMethod // b may be Nil
	opCall       // b is Nil
	opReturn
	opYield
	// lastOpcode is a mask, which spares the loop a check of bounds.
	lastOpcode opcode = 63
)
