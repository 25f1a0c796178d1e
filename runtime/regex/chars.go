package regex

import "obtype/runtime/text/ucd"

// LowerASCII lowers only A to Z.
func LowerASCII(r rune) rune {
	if r >= 'A' && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

func upperASCII(r rune) rune {
	if r >= 'a' && r <= 'z' {
		return r - 'a' + 'A'
	}
	return r
}

// LowerUnicode is the simple lowercase mapping.
func LowerUnicode(r rune) rune { return ucd.ToLower(r) }

// IsCasedASCII reports whether r is an ASCII letter.
func IsCasedASCII(r rune) bool { return LowerASCII(r) != upperASCII(r) }

// IsCasedUnicode reports whether changing case changes r.
func IsCasedUnicode(r rune) bool { return ucd.ToLower(r) != r || ucd.ToUpper(r) != r }

func isDigitASCII(r rune) bool { return r >= '0' && r <= '9' }

func isSpaceASCII(r rune) bool { return r == ' ' || r >= '\t' && r <= '\r' }

var asciiWord = byteSet{(1<<10 - 1) << '0', (1<<26-1)<<('A'-64) | 1<<('_'-64) | (1<<26-1)<<('a'-64)}

func isWordASCII(r rune) bool { return r < 128 && asciiWord.has(byte(r)) }

func isWordUnicode(r rune) bool { return r == '_' || ucd.Is(r, ucd.Alnum) }

func isDigitUnicode(r rune) bool { return ucd.Is(r, ucd.DecimalDigit) }

func isSpaceUnicode(r rune) bool { return ucd.Is(r, ucd.Space) }

func isNewline(r rune) bool { return r == '\n' }

func isLineBreak(r rune) bool { return ucd.Is(r, ucd.LineBreak) }

// categories is indexed by half the argument of sreCategory, whose low bit negates.
var categories = [...]func(rune) bool{
	isDigitASCII, isSpaceASCII, isWordASCII, isNewline, isWordASCII,
	isDigitUnicode, isSpaceUnicode, isWordUnicode, isLineBreak,
}

const firstUnicodeCategory = 10
