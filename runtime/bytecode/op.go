package bytecode

import "strconv"

// Op is an opcode.
type Op uint8

// The opcodes, numbered as in CPython 3.12.
const (
	Cache                   Op = 0
	PopTop                  Op = 1
	PushNull                Op = 2
	InterpreterExit         Op = 3
	EndFor                  Op = 4
	EndSend                 Op = 5
	Nop                     Op = 9
	UnaryNegative           Op = 11
	UnaryNot                Op = 12
	UnaryInvert             Op = 15
	Reserved                Op = 17
	BinarySubscr            Op = 25
	BinarySlice             Op = 26
	StoreSlice              Op = 27
	GetLen                  Op = 30
	MatchMapping            Op = 31
	MatchSequence           Op = 32
	MatchKeys               Op = 33
	PushExcInfo             Op = 35
	CheckExcMatch           Op = 36
	CheckEGMatch            Op = 37
	WithExceptStart         Op = 49
	GetAIter                Op = 50
	GetANext                Op = 51
	BeforeAsyncWith         Op = 52
	BeforeWith              Op = 53
	EndAsyncFor             Op = 54
	CleanupThrow            Op = 55
	StoreSubscr             Op = 60
	DeleteSubscr            Op = 61
	GetIter                 Op = 68
	GetYieldFromIter        Op = 69
	LoadBuildClass          Op = 71
	LoadAssertionError      Op = 74
	ReturnGenerator         Op = 75
	ReturnValue             Op = 83
	SetupAnnotations        Op = 85
	LoadLocals              Op = 87
	PopExcept               Op = 89
	StoreName               Op = 90
	DeleteName              Op = 91
	UnpackSequence          Op = 92
	ForIter                 Op = 93
	UnpackEx                Op = 94
	StoreAttr               Op = 95
	DeleteAttr              Op = 96
	StoreGlobal             Op = 97
	DeleteGlobal            Op = 98
	Swap                    Op = 99
	LoadConst               Op = 100
	LoadName                Op = 101
	BuildTuple              Op = 102
	BuildList               Op = 103
	BuildSet                Op = 104
	BuildMap                Op = 105
	LoadAttr                Op = 106
	CompareOp               Op = 107
	ImportName              Op = 108
	ImportFrom              Op = 109
	JumpForward             Op = 110
	PopJumpIfFalse          Op = 114
	PopJumpIfTrue           Op = 115
	LoadGlobal              Op = 116
	IsOp                    Op = 117
	ContainsOp              Op = 118
	Reraise                 Op = 119
	Copy                    Op = 120
	ReturnConst             Op = 121
	BinaryOp                Op = 122
	Send                    Op = 123
	LoadFast                Op = 124
	StoreFast               Op = 125
	DeleteFast              Op = 126
	LoadFastCheck           Op = 127
	PopJumpIfNotNone        Op = 128
	PopJumpIfNone           Op = 129
	RaiseVarargs            Op = 130
	GetAwaitable            Op = 131
	MakeFunction            Op = 132
	BuildSlice              Op = 133
	JumpBackwardNoInterrupt Op = 134
	MakeCell                Op = 135
	LoadClosure             Op = 136
	LoadDeref               Op = 137
	StoreDeref              Op = 138
	DeleteDeref             Op = 139
	JumpBackward            Op = 140
	LoadSuperAttr           Op = 141
	CallFunctionEx          Op = 142
	LoadFastAndClear        Op = 143
	ExtendedArg             Op = 144
	ListAppend              Op = 145
	SetAdd                  Op = 146
	MapAdd                  Op = 147
	CopyFreeVars            Op = 149
	YieldValue              Op = 150
	Resume                  Op = 151
	MatchClass              Op = 152
	FormatValue             Op = 155
	BuildConstKeyMap        Op = 156
	BuildString             Op = 157
	ListExtend              Op = 162
	SetUpdate               Op = 163
	DictMerge               Op = 164
	DictUpdate              Op = 165
	Call                    Op = 171
	KwNames                 Op = 172
	CallIntrinsic1          Op = 173
	CallIntrinsic2          Op = 174
	LoadFromDictOrGlobals   Op = 175
	LoadFromDictOrDeref     Op = 176
)

// opInfo gives each opcode's name, the two-byte cache entries that follow it,
// and the part of its stack effect that does not depend on the argument.
var opInfo = [256]struct {
	name           string
	caches, effect int8
}{
	Cache:                   {"CACHE", 0, 0},
	PopTop:                  {"POP_TOP", 0, -1},
	PushNull:                {"PUSH_NULL", 0, 1},
	InterpreterExit:         {"INTERPRETER_EXIT", 0, -1},
	EndFor:                  {"END_FOR", 0, -2},
	EndSend:                 {"END_SEND", 0, -1},
	Nop:                     {"NOP", 0, 0},
	UnaryNegative:           {"UNARY_NEGATIVE", 0, 0},
	UnaryNot:                {"UNARY_NOT", 0, 0},
	UnaryInvert:             {"UNARY_INVERT", 0, 0},
	Reserved:                {"RESERVED", 0, 0},
	BinarySubscr:            {"BINARY_SUBSCR", 1, -1},
	BinarySlice:             {"BINARY_SLICE", 0, -2},
	StoreSlice:              {"STORE_SLICE", 0, -4},
	GetLen:                  {"GET_LEN", 0, 1},
	MatchMapping:            {"MATCH_MAPPING", 0, 1},
	MatchSequence:           {"MATCH_SEQUENCE", 0, 1},
	MatchKeys:               {"MATCH_KEYS", 0, 1},
	PushExcInfo:             {"PUSH_EXC_INFO", 0, 1},
	CheckExcMatch:           {"CHECK_EXC_MATCH", 0, 0},
	CheckEGMatch:            {"CHECK_EG_MATCH", 0, 0},
	WithExceptStart:         {"WITH_EXCEPT_START", 0, 1},
	GetAIter:                {"GET_AITER", 0, 0},
	GetANext:                {"GET_ANEXT", 0, 1},
	BeforeAsyncWith:         {"BEFORE_ASYNC_WITH", 0, 1},
	BeforeWith:              {"BEFORE_WITH", 0, 1},
	EndAsyncFor:             {"END_ASYNC_FOR", 0, -2},
	CleanupThrow:            {"CLEANUP_THROW", 0, -1},
	StoreSubscr:             {"STORE_SUBSCR", 1, -3},
	DeleteSubscr:            {"DELETE_SUBSCR", 0, -2},
	GetIter:                 {"GET_ITER", 0, 0},
	GetYieldFromIter:        {"GET_YIELD_FROM_ITER", 0, 0},
	LoadBuildClass:          {"LOAD_BUILD_CLASS", 0, 1},
	LoadAssertionError:      {"LOAD_ASSERTION_ERROR", 0, 1},
	ReturnGenerator:         {"RETURN_GENERATOR", 0, 0},
	ReturnValue:             {"RETURN_VALUE", 0, -1},
	SetupAnnotations:        {"SETUP_ANNOTATIONS", 0, 0},
	LoadLocals:              {"LOAD_LOCALS", 0, 1},
	PopExcept:               {"POP_EXCEPT", 0, -1},
	StoreName:               {"STORE_NAME", 0, -1},
	DeleteName:              {"DELETE_NAME", 0, 0},
	UnpackSequence:          {"UNPACK_SEQUENCE", 1, -1},
	ForIter:                 {"FOR_ITER", 1, 1},
	UnpackEx:                {"UNPACK_EX", 0, 0},
	StoreAttr:               {"STORE_ATTR", 4, -2},
	DeleteAttr:              {"DELETE_ATTR", 0, -1},
	StoreGlobal:             {"STORE_GLOBAL", 0, -1},
	DeleteGlobal:            {"DELETE_GLOBAL", 0, 0},
	Swap:                    {"SWAP", 0, 0},
	LoadConst:               {"LOAD_CONST", 0, 1},
	LoadName:                {"LOAD_NAME", 0, 1},
	BuildTuple:              {"BUILD_TUPLE", 0, 1},
	BuildList:               {"BUILD_LIST", 0, 1},
	BuildSet:                {"BUILD_SET", 0, 1},
	BuildMap:                {"BUILD_MAP", 0, 1},
	LoadAttr:                {"LOAD_ATTR", 9, 0},
	CompareOp:               {"COMPARE_OP", 1, -1},
	ImportName:              {"IMPORT_NAME", 0, -1},
	ImportFrom:              {"IMPORT_FROM", 0, 1},
	JumpForward:             {"JUMP_FORWARD", 0, 0},
	PopJumpIfFalse:          {"POP_JUMP_IF_FALSE", 0, -1},
	PopJumpIfTrue:           {"POP_JUMP_IF_TRUE", 0, -1},
	LoadGlobal:              {"LOAD_GLOBAL", 4, 1},
	IsOp:                    {"IS_OP", 0, -1},
	ContainsOp:              {"CONTAINS_OP", 0, -1},
	Reraise:                 {"RERAISE", 0, -1},
	Copy:                    {"COPY", 0, 1},
	ReturnConst:             {"RETURN_CONST", 0, 0},
	BinaryOp:                {"BINARY_OP", 1, -1},
	Send:                    {"SEND", 1, 0},
	LoadFast:                {"LOAD_FAST", 0, 1},
	StoreFast:               {"STORE_FAST", 0, -1},
	DeleteFast:              {"DELETE_FAST", 0, 0},
	LoadFastCheck:           {"LOAD_FAST_CHECK", 0, 1},
	PopJumpIfNotNone:        {"POP_JUMP_IF_NOT_NONE", 0, -1},
	PopJumpIfNone:           {"POP_JUMP_IF_NONE", 0, -1},
	RaiseVarargs:            {"RAISE_VARARGS", 0, 0},
	GetAwaitable:            {"GET_AWAITABLE", 0, 0},
	MakeFunction:            {"MAKE_FUNCTION", 0, 0},
	BuildSlice:              {"BUILD_SLICE", 0, -1},
	JumpBackwardNoInterrupt: {"JUMP_BACKWARD_NO_INTERRUPT", 0, 0},
	MakeCell:                {"MAKE_CELL", 0, 0},
	LoadClosure:             {"LOAD_CLOSURE", 0, 1},
	LoadDeref:               {"LOAD_DEREF", 0, 1},
	StoreDeref:              {"STORE_DEREF", 0, -1},
	DeleteDeref:             {"DELETE_DEREF", 0, 0},
	JumpBackward:            {"JUMP_BACKWARD", 0, 0},
	LoadSuperAttr:           {"LOAD_SUPER_ATTR", 1, -2},
	CallFunctionEx:          {"CALL_FUNCTION_EX", 0, -2},
	LoadFastAndClear:        {"LOAD_FAST_AND_CLEAR", 0, 1},
	ExtendedArg:             {"EXTENDED_ARG", 0, 0},
	ListAppend:              {"LIST_APPEND", 0, -1},
	SetAdd:                  {"SET_ADD", 0, -1},
	MapAdd:                  {"MAP_ADD", 0, -2},
	CopyFreeVars:            {"COPY_FREE_VARS", 0, 0},
	YieldValue:              {"YIELD_VALUE", 0, 0},
	Resume:                  {"RESUME", 0, 0},
	MatchClass:              {"MATCH_CLASS", 0, -2},
	FormatValue:             {"FORMAT_VALUE", 0, 0},
	BuildConstKeyMap:        {"BUILD_CONST_KEY_MAP", 0, 0},
	BuildString:             {"BUILD_STRING", 0, 1},
	ListExtend:              {"LIST_EXTEND", 0, -1},
	SetUpdate:               {"SET_UPDATE", 0, -1},
	DictMerge:               {"DICT_MERGE", 0, -1},
	DictUpdate:              {"DICT_UPDATE", 0, -1},
	Call:                    {"CALL", 3, -1},
	KwNames:                 {"KW_NAMES", 0, 0},
	CallIntrinsic1:          {"CALL_INTRINSIC_1", 0, 0},
	CallIntrinsic2:          {"CALL_INTRINSIC_2", 0, -1},
	LoadFromDictOrGlobals:   {"LOAD_FROM_DICT_OR_GLOBALS", 0, 0},
	LoadFromDictOrDeref:     {"LOAD_FROM_DICT_OR_DEREF", 0, 0},
}

// String returns the name that dis prints.
func (op Op) String() string {
	if !op.Valid() {
		return "<" + strconv.Itoa(int(op)) + ">"
	}
	return opInfo[op].name
}

// Valid reports whether op is an opcode of Python 3.12.
func (op Op) Valid() bool { return opInfo[op].name != "" }

// HasArg reports whether op uses its argument.
func (op Op) HasArg() bool { return op >= StoreName }

// Caches returns how many two-byte cache entries follow op in co_code.
func (op Op) Caches() int { return int(opInfo[op].caches) }

// IsJump reports whether op's argument is the distance to another instruction.
func (op Op) IsJump() bool {
	switch op {
	case ForIter, JumpForward, PopJumpIfFalse, PopJumpIfTrue, Send, PopJumpIfNotNone, PopJumpIfNone, JumpBackward, JumpBackwardNoInterrupt:
		return true
	}
	return false
}

// FallsThrough reports whether control can pass from op to the next instruction.
func (op Op) FallsThrough() bool {
	switch op {
	case JumpForward, JumpBackward, JumpBackwardNoInterrupt, ReturnValue, ReturnConst, RaiseVarargs, Reraise:
		return false
	}
	return true
}

// StackEffect returns by how much op grows the stack, whether it jumps or not.
// ReturnGenerator counts as 0, though a value is pushed when the frame resumes.
func (op Op) StackEffect(arg int) int {
	effect := int(opInfo[op].effect)
	switch op {
	case UnpackSequence:
		return effect + arg
	case UnpackEx:
		return effect + arg&0xff + arg>>8
	case BuildTuple, BuildList, BuildSet, BuildString, BuildConstKeyMap, RaiseVarargs, Call:
		return effect - arg
	case BuildMap:
		return effect - 2*arg
	case LoadAttr, LoadGlobal, LoadSuperAttr:
		return effect + arg&1
	case CallFunctionEx:
		return effect - arg&1
	case MakeFunction:
		return effect - (arg&1 + arg>>1&1 + arg>>2&1 + arg>>3&1)
	case BuildSlice:
		if arg == 3 {
			return effect - 1
		}
	case FormatValue:
		if arg&FormatHasSpec != 0 {
			return effect - 1
		}
	}
	return effect
}
