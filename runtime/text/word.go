package text

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Text is scanned eight bytes at once, as a word whose lowest byte is the first. A byte is marked by its high bit.
const (
	// EachByte, times a byte, is a word with eight of it.
	EachByte = 0x0101010101010101
	HighBits = 0x80 * EachByte
)

// Word reads the first eight bytes of s.
func Word(s string) uint64 { return WordAt(s[:8], 0) }

// WordAt reads eight bytes, which the caller has made sure that s has.
func WordAt(s string, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), at))[:])
}

// LastWord reads the fewer than eight bytes from at to the end, and zeros after them.
func LastWord(s string, at int) (w uint64) {
	if len(s) >= 8 {
		return WordAt(s, len(s)-8) >> uint(8*(at+8-len(s)))
	}
	for i := len(s) - 1; i >= at; i-- {
		w = w<<8 | uint64(s[i])
	}
	return w
}

// MarkBelow marks the bytes that are less than an ASCII character.
func MarkBelow(w uint64, limit byte) uint64 {
	return ^(w&^HighBits + uint64(0x80-limit)*EachByte | w) & HighBits
}

// MarkEqual marks the bytes that are c.
func MarkEqual(w uint64, c byte) uint64 { return MarkBelow(w^uint64(c)*EachByte, 1) }

// FirstMark returns the place of the first marked byte, or eight.
func FirstMark(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

func countMarks(marks uint64) int { return int(marks >> 7 * EachByte >> 56) }
