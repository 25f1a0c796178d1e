package text

import (
	"unicode"
	"unicode/utf8"
)

// IsPrintable is str.isprintable for one code point.
func IsPrintable(r rune) bool { return unicode.IsPrint(r) }

// IsIdentifierStart reports whether a name may begin with r: "_" or Unicode's XID_Start.
func IsIdentifierStart(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || unicode.IsLetter(r)
	}
	return IsIdentifierPart(r) && unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) &&
		r != 0x0E33 && r != 0x0EB3 && r != 0xFF9E && r != 0xFF9F
}

// IsIdentifierPart reports whether a name may contain r: Unicode's XID_Continue.
func IsIdentifierPart(r rune) bool {
	switch {
	case r == 0x2E2F: // a letter, but reserved for patterns
		return false
	case r == 0x037A, r == 0x309B, r == 0x309C, r >= 0xFC5E && r <= 0xFC63,
		r == 0xFDFA, r == 0xFDFB, r >= 0xFE70 && r <= 0xFE7E && r%2 == 0: // NFKC puts a space in these
		return false
	}
	return unicode.In(r, unicode.L, unicode.Nd, unicode.Pc, unicode.Mn, unicode.Mc, unicode.Nl,
		unicode.Other_ID_Start, unicode.Other_ID_Continue)
}
