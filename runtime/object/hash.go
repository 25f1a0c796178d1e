package object

import "math/bits"

// Hash is hash(v).
func (t *Thread) Hash(v Value) (int64, error) {
	switch {
	case v.IsInt():
		return HashInt(v.Int()), nil
	case v.Exact() == KindStr:
		return v.Str().Hash(), nil
	case t.hashesAsTuple(v):
		return HashTuple(t, v)
	}
	typ := t.TypeOf(v)
	if hash := traced(t, typ, SlotHash, typ.Slots.Hash); hash != nil {
		return hash(t, v)
	}
	return 0, t.unhashable(v)
}

func (t *Thread) unhashable(v Value) error {
	return t.Errorf(TypeError, "unhashable type: '%s'", t.TypeName(v))
}

// KnownHash is Hash where that takes no work, and otherwise zero.
func (v Value) KnownHash() int64 {
	if v.IsExactStr() {
		return spreadHash(v.Str().hash)
	} else if v.IsInt() && v.n < HashModulus {
		return int64(v.n)
	}
	return 0
}

// HasFixedHash reports whether v's hash is known never to change, and to run no Python code.
func (v Value) HasFixedHash() bool { return !v.IsHeap() || v.Header().Exact() == KindStr }

// HashIdentity is object.__hash__.
func HashIdentity(v Value) int64 { return HashAddress(v.ID()) }

// HashAddress is the HashIdentity of an object with this id.
func HashAddress(id int) int64 { return int64(bits.RotateLeft64(uint64(id), -4)) }

// The constants of xxHash, which CPython's hashes of tuples and slices come from.
const (
	xxPrime1 = 11400714785074694791
	xxPrime2 = 14029467366897019727
	xxPrime5 = 2870177450012600261
)

func mixHash(mixed uint64, hash int64) uint64 {
	return bits.RotateLeft64(mixed+uint64(hash)*xxPrime2, 31) * xxPrime1
}

func finishHash(mixed uint64) int64 { return pick(int64(mixed) == -1, 1546275796, int64(mixed)) }

func tupleSalt(items []Value) uint64 { return uint64(len(items)) ^ (xxPrime5 ^ 3527539) }

// hashesAsTuple reports whether Hash can go straight to HashTuple.
func (t *Thread) hashesAsTuple(v Value) bool {
	return v.IsHeap() && v.Header().actsAsTuple(SlotHash) && t.observer == nil && !t.Dialect.OwnTupleHash
}

// actsAsTuple reports whether the object is a tuple, or of a subclass that leaves a slot to tuple, as named tuples do.
func (h *Header) actsAsTuple(slot SlotID) bool {
	return h.Exact() == KindTuple || h.Kind() == KindTuple && h.Type().slotOwner[slot] == TupleType.index
}

// HashTuple is tuple.__hash__.
func HashTuple(t *Thread, tuple Value) (int64, error) {
	items := tuple.Tuple().Items
	if hash := knownTupleHash(items); hash != 0 {
		return hash, nil
	}
	return t.HashItems(items, tupleSalt(items))
}

// knownTupleHash is KnownHash for a tuple. It calls nothing, which keeps it quick.
func knownTupleHash(items []Value) int64 {
	mixed := uint64(xxPrime5)
	for _, item := range items {
		if item.IsInt() {
			mixed = mixHash(mixed, HashInt(item.Int()))
		} else if item.IsExactStr() && item.Str().hash != 0 {
			mixed = mixHash(mixed, spreadHash(item.Str().hash))
		} else {
			return 0
		}
	}
	return finishHash(mixed + tupleSalt(items))
}

// HashItems mixes the hashes of items, and adds salt.
func (t *Thread) HashItems(items []Value, salt uint64) (int64, error) {
	if err := t.Poll(); err != nil {
		return 0, err
	}
	if err := t.Enter(" while hashing an object"); err != nil {
		return 0, err
	}
	mixed := uint64(xxPrime5)
	for _, item := range items {
		hash, err := t.Hash(item)
		if err != nil {
			t.Leave()
			return 0, err
		}
		mixed = mixHash(mixed, hash)
	}
	t.Leave()
	return finishHash(mixed + salt), nil
}
