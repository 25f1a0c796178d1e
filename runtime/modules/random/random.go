// Package random is the _random module, which gives CPython's numbers for a seed.
package random

import (
	"math/big"
	"math/rand/v2"

	"obtype/runtime/object"
	"obtype/runtime/types/numbers"
)

type generator struct {
	object.Header
	twister
}

var generatorType = object.Declare[generator]("_random.Random", nil)

func init() {
	generatorType.Define(func(b *object.Builder) {
		b.Doc("A Mersenne Twister with a state of its own.")
		b.Slots.New = object.NewEmpty[generator]
		b.Initializer("Random(*seed)", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if len(args) > 1 {
				return object.Nil, t.Errorf(object.TypeError, "Random() requires 0 or 1 argument")
			}
			return seed(t, self, args)
		})
		b.Method("random($self, /)", "Return a float from 0 up to, but not including, 1.", random)
		b.Method("seed($self, n=None, /)", "Start afresh from an int, from the hash of another object, or unpredictably.", seed)
		b.Method("getstate($self, /)", "Return the state as a tuple of ints.", getState)
		b.Method("setstate($self, state, /)", "Go back to a state that getstate returned.", setState)
		b.Method("getrandbits($self, k, /)", "Return an int of k random bits.", randomBits)
	})
	object.DeclareModule("_random", func(m *object.ModuleBuilder) error {
		m.Doc("The generator beneath the random module.")
		m.Type(generatorType)
		return nil
	})
}

func random(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	g := object.As[generator](self)
	high := int64(g.next() >> 5)
	return t.Float(float64(high<<26|int64(g.next()>>6)) / (1 << 53)), nil
}

func seed(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var words []big.Word
	switch v := args.Opt(0); {
	case v.IsNilOrNone():
		for range stateWords / 2 {
			words = append(words, big.Word(rand.Uint()))
		}
	case v.Kind() == object.KindInt:
		words = v.Big().Bits()
	default:
		hash, err := t.Hash(v)
		if err != nil {
			return object.Nil, err
		}
		words = []big.Word{big.Word(hash)}
	}
	key := make([]uint32, 2*len(words)+1)
	for i, word := range words {
		key[2*i], key[2*i+1] = uint32(word), uint32(word>>32)
	}
	for len(key) > 1 && key[len(key)-1] == 0 {
		key = key[:len(key)-1]
	}
	object.As[generator](self).seed(key)
	return object.None, nil
}

func getState(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	g, state := object.As[generator](self), t.MakeTuple(stateWords+1)
	for i, word := range g.state {
		state.Items[i] = t.Int(int(word))
	}
	state.Items[stateWords] = t.Int(g.used)
	return state.Value(), nil
}

func setState(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	if args[0].Kind() != object.KindTuple {
		return object.Nil, t.Errorf(object.TypeError, "state vector must be a tuple")
	}
	items := args[0].Tuple().Items
	if len(items) != stateWords+1 {
		return object.Nil, t.Errorf(object.ValueError, "state vector is the wrong size")
	}
	var restored twister
	for i, item := range items[:stateWords] {
		switch {
		case item.Kind() != object.KindInt:
			return object.Nil, t.Errorf(object.TypeError, "an integer is required")
		case item.Big().Sign() < 0:
			return object.Nil, t.Errorf(object.OverflowError, "can't convert negative value to unsigned int")
		case !item.Big().IsUint64():
			return object.Nil, t.Errorf(object.OverflowError, "Python int too large to convert to C unsigned long")
		}
		restored.state[i] = uint32(item.Big().Uint64())
	}
	if restored.used, err = numbers.ToCLong(t, items[stateWords]); err != nil {
		return object.Nil, err
	}
	if restored.used < 0 || restored.used > stateWords {
		return object.Nil, t.Errorf(object.ValueError, "invalid state")
	}
	object.As[generator](self).twister = restored
	return object.None, nil
}

// bits returns up to 64 random bits. The low half is drawn first.
func (g *generator) bits(count int) uint64 {
	switch {
	case count == 0:
		return 0
	case count <= 32:
		return uint64(g.next() >> (32 - count))
	}
	low := uint64(g.next())
	return low | uint64(g.next()>>(64-count))<<32
}

func randomBits(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	g := object.As[generator](self)
	count, err := numbers.ToCInt(t, args[0])
	switch {
	case err != nil:
		return object.Nil, err
	case count < 0:
		return object.Nil, t.Errorf(object.ValueError, "number of bits must be non-negative")
	case count <= 64:
		return t.Uint64(g.bits(count)), nil
	}
	if err := t.CheckSize(count/8, 1); err != nil {
		return object.Nil, err
	}
	words := make([]big.Word, (count+63)/64)
	for i := range words {
		if err := t.Poll(); err != nil {
			return object.Nil, err
		}
		words[i] = big.Word(g.bits(min(count-64*i, 64)))
	}
	return t.BigInt(new(big.Int).SetBits(words)), nil
}
