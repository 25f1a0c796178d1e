package text

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// ASCIIPrefix counts the ASCII bytes at the start of s.
func ASCIIPrefix(s string) int {
	at := 0
	for at+32 <= len(s) && (WordAt(s, at)|WordAt(s, at+8)|WordAt(s, at+16)|WordAt(s, at+24))&HighBits == 0 {
		at += 32
	}
	for ; at+8 <= len(s); at += 8 {
		if marks := WordAt(s, at) & HighBits; marks != 0 {
			return at + FirstMark(marks)
		}
	}
	return min(at+FirstMark(LastWord(s, at)&HighBits), len(s))
}

// IsASCII reports whether all of s is ASCII.
func IsASCII(s string) bool { return ASCIIPrefix(s) == len(s) }

// Len counts the code points that start in s.
func Len(s string) int {
	n, at := len(s), 0
	if n >= 64 {
		for at = ASCIIPrefix(s); at+32 <= len(s); at += 32 {
			sums := continuations(WordAt(s, at))>>7 + continuations(WordAt(s, at+8))>>7 +
				continuations(WordAt(s, at+16))>>7 + continuations(WordAt(s, at+24))>>7
			n -= int(sums * EachByte >> 56)
		}
	}
	for ; at+8 <= len(s); at += 8 {
		n -= countMarks(continuations(WordAt(s, at)))
	}
	return n - countMarks(continuations(LastWord(s, at)))
}

// CountHigh counts the bytes of s that are not ASCII.
func CountHigh(s string) (n int) {
	at := 0
	for ; at+8 <= len(s); at += 8 {
		n += countMarks(WordAt(s, at) & HighBits)
	}
	return n + countMarks(LastWord(s, at)&HighBits)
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

// Skip returns the length in bytes of the first count code points of s, or of all that it has.
func Skip(s string, count int) (offset int) {
	for count >= 128 && count <= len(s)-offset { // each takes a byte at least, so a leap of as many bytes cannot overshoot
		offset, count = offset+count, count-Len(s[offset:offset+count])
	}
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
			return min(offset+FirstMark((sums+uint64(0x7F-count)*EachByte)&HighBits), len(s))
		}
	}
	return len(s)
}

// SkipBack returns the length in bytes of s without its last count code points.
func SkipBack(s string, count int) int {
	end := len(s)
	for count >= 8 {
		end, count = end-count, count-Len(s[end-count:end])
	}
	for count > 0 {
		if end--; utf8.RuneStart(s[end]) {
			count--
		}
	}
	return end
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
