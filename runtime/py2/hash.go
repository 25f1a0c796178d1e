package py2

import (
	"math"
	"math/big"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// Programs see 2.7's hashes, through hash() and the order of dicts. Inside a
// dict, strings and numbers keep the hashes that the virtual machine relies on.
// So that an object which borrows the hash of one can still stand for it as a
// key, hash() remembers how to translate what it gives out.

func innerHash(t *thread, public int64) int64 {
	if inner, ok := worldOf(t).innerHash[public]; ok {
		return inner
	}
	return public
}

func publicHash(t *thread, inner int64) int64 {
	if public, ok := worldOf(t).publicHash[inner]; ok {
		return public
	}
	return inner
}

// hashOf is 2.7's hash of v.
func hashOf(t *thread, v value) (int64, error) {
	if hash, ok := hashByValue(t, v); ok {
		return hash, nil
	}
	inner, err := t.Hash(v)
	return publicHash(t, inner), err
}

func hashByValue(t *thread, v value) (hash int64, ok bool) {
	if v.IsInt() {
		return notMinusOne(int64(v.Int())), true
	} else if v.IsExactStr() || isExactUnicode(v) {
		return hashText(t, v.Str()), true
	}
	switch t.TypeOf(v).SlotOwner(object.SlotHash) {
	case object.StrType, unicodeType, object.IntType, longType, object.FloatType, object.ComplexType:
		return hashContent(t, v), true
	}
	return 0, false
}

func hashContent(t *thread, v value) int64 {
	switch v.Kind() {
	case object.KindStr:
		return hashText(t, v.Str())
	case object.KindInt:
		return hashInteger(v)
	case object.KindFloat:
		return hashFloat(v.Real())
	}
	z := object.As[object.Complex](v).C
	return notMinusOne(hashFloat(real(z)) + 1000003*hashFloat(imag(z)))
}

// giveHash is hashContent for a program, which may hand the result back from its own __hash__.
func giveHash(t *thread, v value) (value, error) {
	const likelyToBeTyped = 1 << 20
	w, public := worldOf(t), hashContent(t, v)
	if v.Kind() != object.KindInt && max(public, -public) > likelyToBeTyped {
		inner, err := t.Type(t.TypeOf(v).Native()).Slots.Hash(t, v)
		if err != nil {
			return fail(err)
		}
		if w.innerHash == nil {
			w.innerHash, w.publicHash = map[int64]int64{}, map[int64]int64{}
		}
		w.innerHash[public], w.publicHash[inner] = inner, public
	}
	return t.Int64(public), nil
}

func defineHash(b *builder) { b.Method("__hash__($self, /)", "Return hash(self).", nullary(giveHash)) }

func builtinHash(t *thread, v value) (value, error) {
	if _, ok := hashByValue(t, v); ok {
		return giveHash(t, v)
	}
	hash, err := hashOf(t, v)
	return object.OrError(t.Int64(hash), err)
}

func notMinusOne(hash int64) int64 { return pick(hash == -1, -2, hash) }

// hashText remembers the hash of a long string, as 2.7 does of any.
func hashText(t *thread, s *object.Str) int64 {
	const worthRemembering = 1024 // bytes
	if len(s.S) < worthRemembering {
		return hashCharacters(s)
	}
	hashes := &worldOf(t).longTextHashes
	if known := hashes.find(s); known != nil {
		return *known
	}
	return *hashes.add(s, hashCharacters(s))
}

func hashCharacters(s *object.Str) int64 {
	if s.S == "" {
		return 0
	} else if s.IsASCII() {
		hash := int64(s.S[0]) << 7
		for _, c := range []byte(s.S) {
			hash = 1000003*hash ^ int64(c)
		}
		return notMinusOne(hash ^ int64(len(s.S)))
	}
	first, _ := text.Decode(s.S)
	hash, length := int64(first)<<7, int64(0)
	for rest := s.S; rest != ""; length++ {
		r, width := text.Decode(rest)
		hash, rest = 1000003*hash^int64(r), rest[width:]
	}
	return notMinusOne(hash ^ length)
}

func hashInteger(v value) int64 {
	if n, fits := v.Small(); fits {
		return notMinusOne(int64(n))
	}
	return hashBig(v.Big())
}

// hashBig reduces the magnitude to 1..2**64-1.
func hashBig(n *big.Int) int64 {
	rest := new(big.Int).Abs(n)
	rest.Mod(rest.Sub(rest, big.NewInt(1)), new(big.Int).SetUint64(math.MaxUint64))
	return notMinusOne(int64(rest.Uint64()+1) * int64(n.Sign()))
}

func hashFloat(x float64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case math.IsInf(x, 0):
		return pick[int64](x > 0, 314159, -271828)
	case x != math.Trunc(x):
		fraction, exponent := math.Frexp(x)
		high, low := math.Modf(fraction * (1 << 31))
		return notMinusOne(int64(high) + int64(low*(1<<31)) + int64(exponent)<<15)
	case math.Abs(x) < 1<<63:
		return notMinusOne(int64(x))
	}
	whole, _ := big.NewFloat(x).Int(nil)
	return hashBig(whole)
}

func hashTuple(t *thread, self value) (int64, error) {
	if err := t.Enter(""); err != nil {
		return 0, err
	}
	defer t.Leave()
	items := self.Tuple().Items
	hash, factor := int64(0x345678), int64(1000003)
	for i, item := range items {
		part, err := hashOf(t, item)
		if err != nil {
			return 0, err
		}
		hash = (hash ^ part) * factor
		factor += int64(82520 + 2*(len(items)-1-i))
	}
	return notMinusOne(hash + 97531), nil
}
