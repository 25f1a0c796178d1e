package ucd

import (
	"unicode/utf8"
	"unsafe"
)

// A table maps each code point to a number, and is read in place so that it
// costs nothing at start-up. It starts with the number of a block for each run
// of 128 code points, followed by the distinct blocks, all in 16-bit words.
//
// In a table of records, the number counts back from the end of the table to
// the 32-bit offset of a row of strings, each preceded by its length.
type table string

const (
	blockBits  = 7
	blockCount = 0x110000 >> blockBits
)

// word checks no bounds, so that a look-up is small enough to be inlined.
func (t table) word(i int) int {
	pair := (*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(string(t))), 2*i))
	return int(uint16(pair[0]) | uint16(pair[1])<<8)
}

// number is for a code point, and nothing else.
func (t table) number(r rune) int {
	return t.word(blockCount + t.word(int(r>>blockBits))<<blockBits + int(r&(1<<blockBits-1)))
}

func (t table) field(r rune, n int) string {
	entry := t[len(t)-4*(t.number(rune(min(uint32(r), utf8.MaxRune)))+1):]
	at := entry.word(0) | entry.word(1)<<16
	for range n {
		at += 1 + int(t[at])
	}
	return string(t[at+1 : at+1+int(t[at])])
}
