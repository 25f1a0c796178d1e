package regex

// The format of the code that re._compiler produces.
const (
	Magic     = 20221023
	MaxRepeat = 1<<32 - 1 // no upper bound
	MaxGroups = 1<<30 - 1
)

// The opcodes of that format.
const (
	sreFailure = iota
	sreSuccess
	sreAny
	sreAnyAll
	sreAssert
	sreAssertNot
	sreAt
	sreBranch
	sreCategory
	sreCharset
	sreBigCharset
	sreGroupRef
	sreGroupRefExists
	sreIn
	sreInfo
	sreJump
	sreLiteral
	sreMark
	sreMaxUntil
	sreMinUntil
	sreNotLiteral
	sreNegate
	sreRange
	sreRepeat
	sreRepeatOne
	_
	sreMinRepeatOne
	sreAtomicGroup
	srePossessiveRepeat
	srePossessiveRepeatOne
	sreGroupRefIgnore // this and the next three come in ASCII, locale and Unicode variants
	sreInIgnore
	sreLiteralIgnore
	sreNotLiteralIgnore
	sreGroupRefLocaleIgnore
	_
	_
	_
	sreGroupRefUnicodeIgnore
	_
	_
	_
	sreRangeUnicodeIgnore
)

// The arguments of sreAt.
const (
	atBeginning = iota
	atBeginningLine
	atBeginningString
	atBoundary
	atNonBoundary
	atEnd
	atEndLine
	atEndString
	atLocaleBoundary
	atLocaleNonBoundary
	atUnicodeBoundary
	atUnicodeNonBoundary
)

// folding is a way of ignoring case. The locale is always "C".
type folding uint8

const (
	exact folding = iota
	foldASCII
	foldLocale
	foldUnicode
)

// splitFolding parts an opcode into its case-sensitive form and its folding.
func splitFolding(op uint32) (uint32, folding) {
	if op < sreGroupRefIgnore || op >= sreRangeUnicodeIgnore {
		return op, exact
	}
	op -= sreGroupRefIgnore
	return [...]uint32{sreGroupRef, sreIn, sreLiteral, sreNotLiteral}[op%4], foldASCII + folding(op/4)
}

func (f folding) lower(r rune) rune {
	switch f {
	case exact:
		return r
	case foldUnicode:
		return LowerUnicode(r)
	}
	return LowerASCII(r)
}
