package bytecode

// The arguments of BinaryOp. Adding BinaryInPlace gives the augmented form.
const (
	BinaryAdd = iota
	BinaryAnd
	BinaryFloorDivide
	BinaryLeftShift
	BinaryMatrixMultiply
	BinaryMultiply
	BinaryRemainder
	BinaryOr
	BinaryPower
	BinaryRightShift
	BinarySubtract
	BinaryTrueDivide
	BinaryXor
	BinaryInPlace
)

// The comparisons of CompareOp, found in its argument shifted right by 4.
const (
	CompareLess = iota
	CompareLessEqual
	CompareEqual
	CompareNotEqual
	CompareGreater
	CompareGreaterEqual
)

// The arguments of CallIntrinsic1.
const (
	IntrinsicPrint = iota + 1
	IntrinsicImportStar
	IntrinsicStopIterationError
	IntrinsicAsyncGenWrap
	IntrinsicUnaryPositive
	IntrinsicListToTuple
	IntrinsicTypeVar
	IntrinsicParamSpec
	IntrinsicTypeVarTuple
	IntrinsicSubscriptGeneric
	IntrinsicTypeAlias
)

// The arguments of CallIntrinsic2.
const (
	IntrinsicPrepReraiseStar = iota + 1
	IntrinsicTypeVarWithBound
	IntrinsicTypeVarWithConstraints
	IntrinsicSetFunctionTypeParams
)

// The bits of MakeFunction's argument: what lies under the code object, deepest first.
const (
	HasDefaults = 1 << iota
	HasKwDefaults
	HasAnnotations
	HasClosure
)

// The argument of FormatValue: one conversion, plus FormatHasSpec.
const (
	FormatPlain = iota
	FormatStr
	FormatRepr
	FormatASCII
	FormatHasSpec
)

// The arguments of Resume: where the frame was suspended.
const (
	ResumeAtStart = iota
	ResumeAfterYield
	ResumeAfterYieldFrom
	ResumeAfterAwait
)
