package text

import (
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"
)

const highBits = 0x8080808080808080

// word reads eight bytes at once.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// ASCIIPrefix counts the ASCII bytes at the start of s.
func ASCIIPrefix(s string) int {
	rest := s
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&highBits == 0 {
		rest = rest[32:]
	}
	for len(rest) >= 8 && word(rest)&highBits == 0 {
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
	n := len(s)
	if n >= 64 {
		s = s[ASCIIPrefix(s):]
	}
	for ; len(s) >= 8; s = s[8:] {
		w := word(s)
		n -= bits.OnesCount64(w &^ (w << 1) & highBits)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			n--
		}
	}
	return n
}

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
	for ; count >= 8 && offset+8 <= len(s); offset += 8 {
		w := word(s[offset:])
		count -= 8 - bits.OnesCount64(w&^(w<<1)&highBits)
	}
	for offset < len(s) && !utf8.RuneStart(s[offset]) {
		offset++
	}
	for range count {
		offset += Width(s[offset])
	}
	return offset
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
