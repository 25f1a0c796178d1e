package hashes

import (
	"encoding/binary"
	"hash"
	"math"
	"math/bits"
	"slices"
)

// blake2 is BLAKE2b or BLAKE2s of RFC 7693, by the size of its words. Go's own
// takes neither a salt nor the parameters of a tree.
type blake2[Word uint32 | uint64] struct {
	*blakeVariant
	chain     [8]Word
	pending   []byte // up to a block, kept back in case it is the last
	count     uint64
	size      int
	lastNode  bool
	firstSeen []byte // the parameter block, then the key's block if there is one
}

var blakeStart = [8]uint64{
	0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
	0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
}

var blakeSchedule = [10][16]uint8{
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	{14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
	{11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
	{7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
	{9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
	{2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
	{12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
	{13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
	{6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
	{10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
}

func startBlake2[Word uint32 | uint64](variant *blakeVariant, firstSeen []byte, lastNode bool) hash.Cloner {
	h := &blake2[Word]{blakeVariant: variant, size: int(firstSeen[0]), lastNode: lastNode, firstSeen: firstSeen}
	h.Reset()
	return h
}

func (h *blake2[Word]) Size() int      { return h.size }
func (h *blake2[Word]) BlockSize() int { return 16 * h.wordSize }

func (h *blake2[Word]) start(i int) Word { return Word(blakeStart[i] >> (64 - 8*h.wordSize)) }

func isWide[Word uint32 | uint64]() bool { return uint64(^Word(0)) == math.MaxUint64 }

func (h *blake2[Word]) word(b []byte, i int) Word {
	if isWide[Word]() {
		return Word(binary.LittleEndian.Uint64(b[8*i:]))
	}
	return Word(binary.LittleEndian.Uint32(b[4*i:]))
}

// rotate turns a word to the right, by the count for its size.
func rotate[Word uint32 | uint64](w Word, wide, narrow int) Word {
	if isWide[Word]() {
		return Word(bits.RotateLeft64(uint64(w), -wide))
	}
	return Word(bits.RotateLeft32(uint32(w), -narrow))
}

func mix[Word uint32 | uint64](a, b, c, d, x, y Word) (_, _, _, _ Word) {
	a += b + x
	d = rotate(d^a, 32, 16)
	c += d
	b = rotate(b^c, 24, 12)
	a += b + y
	d = rotate(d^a, 16, 8)
	c += d
	return a, rotate(b^c, 63, 7), c, d
}

func (h *blake2[Word]) Reset() {
	for i := range h.chain {
		h.chain[i] = h.start(i) ^ h.word(h.firstSeen, i)
	}
	h.count, h.pending = 0, slices.Clone(h.firstSeen[8*h.wordSize:])
}

func (h *blake2[Word]) Clone() (hash.Cloner, error) {
	clone := *h
	clone.pending = slices.Clone(h.pending)
	return &clone, nil
}

func (h *blake2[Word]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if len(h.pending) == h.BlockSize() {
			h.compress(false)
		}
		n := min(len(rest), h.BlockSize()-len(h.pending))
		h.pending, rest = append(h.pending, rest[:n]...), rest[n:]
	}
	return len(data), nil
}

func (h *blake2[Word]) Sum(b []byte) []byte {
	last := *h
	last.compress(true)
	for i := range h.size {
		b = append(b, byte(last.chain[i/h.wordSize]>>(8*(i%h.wordSize))))
	}
	return b
}

func (h *blake2[Word]) compress(last bool) {
	var block [128]byte
	var m, v [16]Word
	h.count += uint64(copy(block[:], h.pending))
	h.pending = h.pending[:0]
	for i := range m {
		m[i] = h.word(block[:], i)
	}
	for i, link := range h.chain {
		v[i], v[i+8] = link, h.start(i)
	}
	width := bits.OnesCount64(uint64(^Word(0)))
	v[12] ^= Word(h.count)
	v[13] ^= Word(h.count >> width)
	if last {
		if v[14] = ^v[14]; h.lastNode {
			v[15] = ^v[15]
		}
	}
	for round := range h.rounds {
		s := &blakeSchedule[round%len(blakeSchedule)]
		// Four columns, then four diagonals.
		v[0], v[4], v[8], v[12] = mix(v[0], v[4], v[8], v[12], m[s[0]], m[s[1]])
		v[1], v[5], v[9], v[13] = mix(v[1], v[5], v[9], v[13], m[s[2]], m[s[3]])
		v[2], v[6], v[10], v[14] = mix(v[2], v[6], v[10], v[14], m[s[4]], m[s[5]])
		v[3], v[7], v[11], v[15] = mix(v[3], v[7], v[11], v[15], m[s[6]], m[s[7]])
		v[0], v[5], v[10], v[15] = mix(v[0], v[5], v[10], v[15], m[s[8]], m[s[9]])
		v[1], v[6], v[11], v[12] = mix(v[1], v[6], v[11], v[12], m[s[10]], m[s[11]])
		v[2], v[7], v[8], v[13] = mix(v[2], v[7], v[8], v[13], m[s[12]], m[s[13]])
		v[3], v[4], v[9], v[14] = mix(v[3], v[4], v[9], v[14], m[s[14]], m[s[15]])
	}
	for i := range h.chain {
		h.chain[i] ^= v[i] ^ v[i+8]
	}
}
