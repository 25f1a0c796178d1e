// Package text handles Python strings held in Go strings. The encoding is
// UTF-8, except that each surrogate is stored as its own three bytes, so byte
// order is code point order and any Python string can be represented.
package text

import "unicode/utf8"

// MaxRune is the largest code point.
const MaxRune = utf8.MaxRune

// IsSurrogate reports whether r is a UTF-16 surrogate.
func IsSurrogate(r rune) bool { return r >= 0xD800 && r <= 0xDFFF }

// Decode returns the first code point of s, which is not empty, and its width.
func Decode(s string) (r rune, width int) {
	if s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	if s[0]&0xF0 == 0xE0 && len(s) >= 3 {
		return rune(s[0]&0x0F)<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	if s[0]-0xC2 < 0xE0-0xC2 && len(s) >= 2 && !utf8.RuneStart(s[1]) {
		return rune(s[0]&0x1F)<<6 | rune(s[1]&0x3F), 2
	}
	return utf8.DecodeRuneInString(s)
}

// DecodeWide is Decode for what starts at a position and is not ASCII. It is small enough to be inlined.
func DecodeWide(s string, at int) (r rune, width int) {
	r = rune(s[at])<<6 + rune(s[at+1])
	if s[at] < 0xE0 {
		return r - 0x3080, 2
	}
	r = r<<6 + rune(s[at+2])
	if s[at] < 0xF0 {
		return r - 0xE2080, 3
	}
	return r<<6 + rune(s[at+3]) - 0x3C82080, 4
}

// DecodeLast returns the last code point of s, which is not empty, and its width.
func DecodeLast(s string) (r rune, width int) {
	start := len(s) - 1
	for start > 0 && !utf8.RuneStart(s[start]) {
		start--
	}
	return Decode(s[start:])
}

// Append appends the encoding of r.
func Append(b []byte, r rune) []byte {
	if r >= 0x800 && r <= 0xFFFF {
		return append(b, 0xE0|byte(r>>12), 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// Runes returns the code points of s.
func Runes(s string) []rune {
	runes := make([]rune, 0, Len(s))
	for s != "" {
		r, width := rune(s[0]), 1
		if r >= utf8.RuneSelf {
			r, width = Decode(s)
		}
		runes, s = append(runes, r), s[width:]
	}
	return runes
}

// FromRunes is the inverse of Runes.
func FromRunes(runes []rune) string {
	var scratch Scratch
	defer scratch.Recycle()
	b := scratch.Start(3 * len(runes))
	for _, r := range runes {
		if r < utf8.RuneSelf {
			b = append(b, byte(r))
		} else {
			b = Append(b, r)
		}
	}
	return string(b)
}
