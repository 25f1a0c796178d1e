// Package hashes holds the modules beneath hashlib: _md5, _sha1, _sha2, _sha3 and _blake2.
package hashes

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// hasher is a hash object of any algorithm.
type hasher struct {
	object.Header
	state hash.Cloner
}

type algorithm struct {
	name  string
	spec  *object.Spec
	start func() hash.Hash
}

func declare(name, typeName string, start func() hash.Hash) algorithm {
	return algorithm{name, object.Declare[hasher](typeName, nil), start}
}

var (
	// Each of these has a function that makes its objects.
	classics = [...]algorithm{
		declare("md5", "_md5.md5", md5.New),
		declare("sha1", "_sha1.sha1", sha1.New),
		declare("sha224", "_sha2.SHA224Type", sha256.New224),
		declare("sha256", "_sha2.SHA256Type", sha256.New),
		declare("sha384", "_sha2.SHA384Type", sha512.New384),
		declare("sha512", "_sha2.SHA512Type", sha512.New),
	}
	sponges = [...]algorithm{
		declare("sha3_224", "_sha3.sha3_224", func() hash.Hash { return sha3.New224() }),
		declare("sha3_256", "_sha3.sha3_256", func() hash.Hash { return sha3.New256() }),
		declare("sha3_384", "_sha3.sha3_384", func() hash.Hash { return sha3.New384() }),
		declare("sha3_512", "_sha3.sha3_512", func() hash.Hash { return sha3.New512() }),
		declare("shake_128", "_sha3.shake_128", func() hash.Hash { return &shake{*sha3.NewSHAKE128()} }),
		declare("shake_256", "_sha3.shake_256", func() hash.Hash { return &shake{*sha3.NewSHAKE256()} }),
	}
)

func init() {
	for _, a := range classics {
		a.spec.Define(func(b *object.Builder) { defineHasher(b, a.name) })
		module, _, _ := strings.Cut(a.spec.Name, ".")
		object.DeclareModule(module, func(m *object.ModuleBuilder) error {
			m.Func(a.name+"($module, /, string=b'', *, usedforsecurity=True)", "Start a hash, of some bytes if they are given.", a.construct)
			m.Set(strings.ToUpper(a.name)+"Type", m.T.Type(a.spec).Value())
			return nil
		})
	}
	for _, a := range sponges {
		a.spec.Define(func(b *object.Builder) {
			b.Doc("Start a hash, of some bytes if they are given.")
			b.Constructor(a.name+"(data=b'', /, *, usedforsecurity=True)", a.construct)
			defineHasher(b, a.name)
		})
		object.DeclareModule("_sha3", func(m *object.ModuleBuilder) error {
			m.Type(a.spec)
			return nil
		})
	}
}

func (a algorithm) construct(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return newHasher(t, t.Type(a.spec), a.start().(hash.Cloner), args.Opt(0))
}

func newHasher(t *object.Thread, class *object.Type, state hash.Cloner, data object.Value) (object.Value, error) {
	h := object.New[hasher](t, class)
	h.state = state
	if data.IsNil() {
		return h.Value(), nil
	}
	return object.OrError(h.Value(), h.update(t, data))
}

func (h *hasher) update(t *object.Thread, v object.Value) error {
	const piece = 1 << 20
	switch {
	case v.Kind() == object.KindStr:
		return t.Errorf(object.TypeError, "Strings must be encoded before hashing")
	case t.TypeOf(v).Slots.Buffer == nil:
		return t.Errorf(object.TypeError, "object supporting the buffer API required")
	}
	data, err := t.BytesLike(v)
	for err == nil {
		n, _ := h.state.Write(data[:min(len(data), piece)])
		if data = data[n:]; len(data) == 0 {
			break
		}
		err = t.Poll()
	}
	return err
}

// digest takes a length if the algorithm has none of its own.
func (h *hasher) digest(t *object.Thread, args object.Args) ([]byte, error) {
	const longest = 1<<29 - 1
	endless, ok := h.state.(*shake)
	if !ok {
		return h.state.Sum(nil), nil
	}
	length, err := t.ToInt(args[0])
	switch {
	case err != nil:
		return nil, err
	case length < 0:
		return nil, t.Errorf(object.ValueError, "value must be positive")
	case length > longest:
		return nil, t.Errorf(object.ValueError, "length is too large")
	}
	out, squeezed := make([]byte, length), endless.SHAKE
	_, _ = squeezed.Read(out) // which cannot fail
	return out, nil
}

func defineHasher(b *object.Builder, name string) {
	b.Method("copy($self, /)", "Return a hash that has been fed the same so far.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			state, err := object.As[hasher](self).state.Clone()
			if err != nil {
				return object.Nil, t.Errorf(object.ValueError, "%v", err)
			}
			return newHasher(t, t.TypeOf(self), state, object.Nil)
		})
	parameters := "($self, /)"
	if strings.HasPrefix(name, "shake") {
		parameters = "($self, length, /)"
	}
	b.Method("digest"+parameters, "Return the hash of what was fed so far.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			sum, err := object.As[hasher](self).digest(t, args)
			return object.OrError(t.BytesFrom(sum), err)
		})
	b.Method("hexdigest"+parameters, "Return the digest in hexadecimal.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			sum, err := object.As[hasher](self).digest(t, args)
			return object.OrError(t.Str(hex.EncodeToString(sum)), err)
		})
	b.Method("update($self, data, /)", "Feed more bytes.", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return container.NoneOr(object.As[hasher](self).update(t, args[0]))
	})
	size := func(of func(hash.Cloner) int) object.UnaryFunc {
		return func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Int(of(object.As[hasher](self).state)), nil
		}
	}
	b.GetSet("block_size", "The bytes that the algorithm takes at a time.", size(hash.Cloner.BlockSize), nil)
	b.GetSet("name", "The algorithm's name in hashlib.",
		func(t *object.Thread, _ object.Value) (object.Value, error) { return t.Str(name), nil }, nil)
	b.GetSet("digest_size", "The bytes in a digest.", size(hash.Cloner.Size), nil)
}

// shake is a hash.Cloner whose digest has no fixed size.
type shake struct{ sha3.SHAKE }

func (s *shake) Size() int                   { return 0 }
func (s *shake) Sum(b []byte) []byte         { return b }
func (s *shake) Clone() (hash.Cloner, error) { return &shake{s.SHAKE}, nil }
