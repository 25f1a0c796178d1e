package vm

// opcode picks a fast path in the loop. Handlers choose most of them, by what they have just met.
type opcode uint8

const (
	opSlow opcode = iota // straight to the handler
	opTrap
	opMove
	opJump
	opLoop
	opSwap
	opTruth
	opJumpOnTruth
	opIs
	opJumpIfNone
	opCompare
	opJumpOnCompare
	opEqualStrs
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
	opGetEntry // of a dict, under a constant that was at place last time
	opSetEntry
	opGetChar
	opGetAttr
	opGetStored // opGetAttr that has met one shape, and that no call follows
	opGetMethod // the same, where one does
	opGetSuperMethod
	opGetFromClass
	opGetFromDict
	opSetAttr
	opSetStored
	opLoadGlobal
	opLoadBuiltin
	opStoreGlobal
	opLoadGlobalName // these three serve only a frame whose locals are its globals
	opLoadBuiltinName
	opStoreGlobalName
	opLoadDeref
	opStoreDeref
	opCopyFreeVars
	opUnpack // has no fast path, but marks the instruction
	opUnpackPair
	opStartLoop
	opForIter
	opJumpToSend
	opSend
	opCallFunction
	opCallMethod
	opCallBuiltin
	opCallKnown // a native class, descriptor or callable object
	opCallNativeMethod
	opCallLen
	opCallAppend
	opReturn
	opYield
	// lastOpcode is a mask, which spares the loop a check of bounds.
	lastOpcode opcode = 127
)
