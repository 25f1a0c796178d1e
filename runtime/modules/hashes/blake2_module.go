package hashes

import (
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/numbers"
)

type blakeVariant struct {
	spec                         *object.Spec
	wordSize, offsetSize, rounds int
	begin                        func(variant *blakeVariant, firstSeen []byte, lastNode bool) hash.Cloner
}

var blakeVariants = [...]*blakeVariant{
	{object.Declare[hasher]("_blake2.blake2b", nil), 8, 8, 12, startBlake2[uint64]},
	{object.Declare[hasher]("_blake2.blake2s", nil), 4, 6, 10, startBlake2[uint32]},
}

func init() {
	for _, v := range blakeVariants {
		name := strings.TrimPrefix(v.spec.Name, "_blake2.")
		v.spec.Define(func(b *object.Builder) {
			b.Doc("Start a BLAKE2 hash, of some bytes if they are given.")
			b.Constructor(fmt.Sprintf("%s(data=b'', /, *, digest_size=%d, key=b'', salt=b'', person=b'', fanout=1, depth=1, leaf_size=0, "+
				"node_offset=0, node_depth=0, inner_size=0, last_node=False, usedforsecurity=True)", name, 8*v.wordSize), v.construct)
			defineHasher(b, name)
			v.defineSizes(b.T, "", b.Set)
		})
		object.DeclareModule("_blake2", func(m *object.ModuleBuilder) error {
			m.Type(v.spec)
			v.defineSizes(m.T, strings.ToUpper(name)+"_", m.Set)
			return nil
		})
	}
}

func (v *blakeVariant) defineSizes(t *object.Thread, prefix string, set func(string, object.Value)) {
	set(prefix+"SALT_SIZE", t.Int(2*v.wordSize))
	set(prefix+"PERSON_SIZE", t.Int(2*v.wordSize))
	set(prefix+"MAX_KEY_SIZE", t.Int(8*v.wordSize))
	set(prefix+"MAX_DIGEST_SIZE", t.Int(8*v.wordSize))
}

// blakeArguments converts the constructor's arguments, and keeps the first error.
type blakeArguments struct {
	t    *object.Thread
	args object.Args
	err  error
}

func (a *blakeArguments) small(i int, name, unit string, fallback, low, high int) byte {
	n := fallback
	if a.err == nil && !a.args.Opt(i).IsNil() {
		if n, a.err = numbers.ToCInt(a.t, a.args[i]); a.err == nil && (n < low || n > high) {
			a.err = a.t.Errorf(object.ValueError, "%s must be between %d and %d%s", name, low, high, unit)
		}
	}
	return byte(n)
}

func (a *blakeArguments) wide(i int, name string, size int) []byte {
	var n uint64
	switch v := a.args.Opt(i); {
	case a.err != nil || v.IsNil():
	case v.Kind() != object.KindInt:
		a.err = a.t.Errorf(object.TypeError, "an integer is required")
	case v.Big().Sign() < 0:
		a.err = a.t.Errorf(object.ValueError, "value must be positive")
	case v.Big().BitLen() > 8*size:
		a.err = a.t.Errorf(object.OverflowError, "%s is too large", name)
	default:
		n = v.Big().Uint64()
	}
	return binary.LittleEndian.AppendUint64(nil, n)[:size]
}

func (a *blakeArguments) bytes(i int, name string, longest int) (b []byte) {
	if a.err == nil && !a.args.Opt(i).IsNil() {
		if b, a.err = a.t.BytesLike(a.args[i]); len(b) > longest {
			a.err = a.t.Errorf(object.ValueError, "maximum %s length is %d bytes", name, longest)
		}
	}
	return b
}

func (v *blakeVariant) construct(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	a, full := blakeArguments{t: t, args: args}, 8*v.wordSize
	block := make([]byte, full, 3*full)
	block[0] = a.small(1, "digest_size", " bytes", full, 1, full)
	copy(block[full/2:], a.bytes(3, "salt", full/4))
	copy(block[full*3/4:], a.bytes(4, "person", full/4))
	block[2] = a.small(5, "fanout", "", 1, 0, math.MaxUint8)
	block[3] = a.small(6, "depth", "", 1, 1, math.MaxUint8)
	copy(block[4:], a.wide(7, "leaf_size", 4))
	copy(block[8:], a.wide(8, "node_offset", v.offsetSize))
	block[8+v.offsetSize] = a.small(9, "node_depth", "", 0, 0, math.MaxUint8)
	block[9+v.offsetSize] = a.small(10, "inner_size", "", 0, 0, full)
	if key := a.bytes(2, "key", full); len(key) > 0 {
		block = block[:3*full]
		block[1] = byte(copy(block[full:], key))
	}
	if a.err != nil {
		return object.Nil, a.err
	}
	lastNode, err := t.Flag(args.Opt(11), false)
	if err != nil {
		return object.Nil, err
	}
	return newHasher(t, class.AsType(), v.begin(v, block, lastNode), args.Opt(0))
}
