package text

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// ASCIIPrefix counts the ASCII bytes at the start of s.
func ASCIIPrefix(s string) int {
	rest := s
	for len(rest) >= 32 && (Word(rest)|Word(rest[8:])|Word(rest[16:])|Word(rest[24:]))&HighBits == 0 {
		rest = rest[32:]
	}
	for len(rest) >= 8 && Word(rest)&HighBits == 0 {
		rest = rest[8:]
	}
	for rest != "" && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(s) - len(rest)
}

// IsASCII reports whether all of s is ASCII.
func IsASCII(s string) bool { return ASCIIPrefix(s) == len(s) }

// Len counts the code points of s.
func Len(s string) int {
	n, at := len(s), 0
	if n >= 64 {
		at = ASCIIPrefix(s)
	}
	for ; at+8 <= len(s); at += 8 {
		n -= countMarks(continuations(WordAt(s, at)))
	}
	return n - countMarks(continuations(LastWord(s, at)))
}

// continuations marks the bytes that start no code point.
func continuations(w uint64) uint64 { return w &^ (w << 1) & HighBits }

// Width returns the length of the encoding that starts with a byte.
func Width(first byte) int { return int(0x4322_1111_1111_1111 >> (first >> 4 * 4) & uint64(15)) }

// HasSurrogates reports whether s differs from proper UTF-8.
func HasSurrogates(s string) bool {
	for {
		i := strings.IndexByte(s, 0xED)
		if i < 0 || i+1 == len(s) {
			return false
		}
		if s = s[i+1:]; s[0] >= 0xA0 {
			return true
		}
	}
}

// View returns b as a string without copying. It changes if b does.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// ViewBytes returns the bytes of s without copying. Never write to them.
func ViewBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Skip returns the length in bytes of the first count code points of s, which has that many.
func Skip(s string, count int) (offset int) {
	for ; offset < len(s); offset += 8 {
		var w uint64
		if offset+8 <= len(s) {
			w = WordAt(s, offset)
		} else {
			w = LastWord(s, offset)
		}
		// Each byte of sums counts the code points that start up to there.
		sums := (continuations(w) ^ HighBits) >> 7 * EachByte
		if here := int(sums >> 56); here <= count {
			count -= here
		} else {
			return offset + FirstMark((sums+uint64(0x7F-count)*EachByte)&HighBits)
		}
	}
	return len(s)
}

// Uninitialized returns size bytes, all of which the caller must write. Unlike make, it does not clear large blocks.
func Uninitialized(size int) []byte {
	if size < 512 {
		return make([]byte, size)
	}
	var block strings.Builder
	block.Grow(size)
	block.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(block.String()), size)
}
