package text

import "obtype/runtime/text/ucd"

// IsPrintable is str.isprintable for one code point.
func IsPrintable(r rune) bool { return ucd.Is(r, ucd.Printable) }

// IsIdentifierStart reports whether a name may begin with r: "_" or Unicode's XID_Start.
func IsIdentifierStart(r rune) bool { return ucd.Is(r, ucd.IdentifierStart) }

// IsIdentifierPart reports whether a name may contain r: Unicode's XID_Continue.
func IsIdentifierPart(r rune) bool { return ucd.Is(r, ucd.IdentifierContinue) }

// IsIdentifier is str.isidentifier.
func IsIdentifier(s string) bool {
	for at, class := 0, ucd.IdentifierStart; at < len(s); class = ucd.IdentifierContinue {
		r, width := rune(s[at]), 1
		if r >= 0x80 {
			r, width = DecodeWide(s, at)
		}
		if at += width; ucd.ClassOf(r)&class == 0 {
			return false
		}
	}
	return s != ""
}
