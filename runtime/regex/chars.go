package regex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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
func LowerUnicode(r rune) rune { return unicode.ToLower(r) }

// IsCasedASCII reports whether r is an ASCII letter.
func IsCasedASCII(r rune) bool { return LowerASCII(r) != upperASCII(r) }

// expandingLetters have no capital but one of several letters, as "ß" has "SS".
const expandingLetters = "\u00df\u0149\u01f0\u0390\u03b0\u0587\u1e96\u1e97\u1e98\u1e99\u1e9a\u1f50\u1f52\u1f54\u1f56" +
	"\u1fb2\u1fb4\u1fb6\u1fb7\u1fc2\u1fc4\u1fc6\u1fc7\u1fd2\u1fd3\u1fd6\u1fd7\u1fe2\u1fe3\u1fe4\u1fe6\u1fe7" +
	"\u1ff2\u1ff4\u1ff6\u1ff7\ufb00\ufb01\ufb02\ufb03\ufb04\ufb05\ufb06\ufb13\ufb14\ufb15\ufb16\ufb17"

// IsCasedUnicode reports whether changing case changes r.
func IsCasedUnicode(r rune) bool {
	return unicode.ToLower(r) != r || unicode.ToUpper(r) != r || unicode.IsLower(r) && strings.ContainsRune(expandingLetters, r)
}

func isDigitASCII(r rune) bool { return r >= '0' && r <= '9' }

func isSpaceASCII(r rune) bool { return r == ' ' || r >= '\t' && r <= '\r' }

func isWordASCII(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' || isDigitASCII(r) || r == '_' }

func isSpaceUnicode(r rune) bool { return unicode.IsSpace(r) || r >= 0x1C && r <= 0x1F }

func isWordUnicode(r rune) bool {
	if r < utf8.RuneSelf {
		return isWordASCII(r)
	}
	return r >= 0x4E00 && r <= 0x9FFF || unicode.IsLetter(r) || unicode.IsNumber(r)
}

func isNewline(r rune) bool { return r == '\n' }

func isLineBreak(r rune) bool {
	return strings.ContainsRune("\n\v\f\r\x1c\x1d\x1e\u0085\u2028\u2029", r)
}

// categories is indexed by half the argument of sreCategory, whose low bit negates.
var categories = [...]func(rune) bool{
	isDigitASCII, isSpaceASCII, isWordASCII, isNewline, isWordASCII,
	unicode.IsDigit, isSpaceUnicode, isWordUnicode, isLineBreak,
}

const firstUnicodeCategory = 10
