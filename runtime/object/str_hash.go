package object

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"strconv"
	"unsafe"

	"obtype/runtime/text"
)

// HashString is the hash of a str or bytes with this content.
func HashString(s string) int64 { return spreadHash(shortHash(s)) }

var hashKeys = chooseHashKeys()

func chooseHashKeys() [2]uint64 {
	seed, err := strconv.ParseUint(os.Getenv("PYTHONHASHSEED"), 10, 32)
	if err != nil {
		return [2]uint64{rand.Uint64(), rand.Uint64()}
	}
	source := rand.NewPCG(seed, xxPrime5)
	return [2]uint64{source.Uint64(), source.Uint64()}
}

// shortHash folds a product for each two words of text. Go's maphash cannot be given a seed.
func shortHash(s string) uint32 {
	var first, last uint64
	switch start, n := unsafe.Pointer(unsafe.StringData(s)), len(s); {
	case n > 16:
		for at := 0; at < n-16; at += 16 {
			high, low := bits.Mul64(text.WordAt(s, at)^hashKeys[0], text.WordAt(s, at+8)^hashKeys[1]^last)
			last = high ^ low
		}
		first, last = text.WordAt(s, n-16), text.WordAt(s, n-8)^last
	case n >= 8:
		first, last = text.WordAt(s, 0), text.WordAt(s, n-8)
	case n >= 4:
		first, last = uint64(*(*uint32)(start)), uint64(*(*uint32)(unsafe.Add(start, n-4)))
	case n > 0:
		first, last = uint64(s[0])|uint64(s[n>>1])<<8, uint64(s[n-1])
	default:
		return 0
	}
	high, low := bits.Mul64(first^hashKeys[0], last^hashKeys[1])
	high, low = bits.Mul64(high^xxPrime1, low^uint64(len(s)))
	return uint32(high ^ low)
}

func spreadHash(h uint32) int64 { return int64(uint64(h) * 0x9E3779B97F4A7C15) }
