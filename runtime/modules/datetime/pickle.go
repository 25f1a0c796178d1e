package datetime

import (
	"obtype/runtime/object"
	"obtype/runtime/text"
)

const dateBytes, clockBytes, foldBit = 4, 6, 0x80

// packedLayout says how long a type's pickled state is, and which byte carries the fold.
func packedLayout(native *object.Spec) (start, end, foldAt int) {
	switch native {
	case dateType:
		return 0, dateBytes, 2
	case timeType:
		return dateBytes, dateBytes + clockBytes, dateBytes
	}
	return 0, dateBytes + clockBytes, 2
}

func (m *moment) pickled(withFold bool) string {
	b := [...]byte{
		byte(m.year >> 8), byte(m.year), byte(m.month), byte(m.day), byte(m.hour), byte(m.minute), byte(m.second),
		byte(m.microsecond >> 16), byte(m.microsecond >> 8), byte(m.microsecond),
	}
	start, end, foldAt := packedLayout(m.Type().Native())
	if withFold && m.fold != 0 {
		b[foldAt] |= foldBit
	}
	return string(b[start:end])
}

func definePickling(b *object.Builder) {
	const firstWithFold, doc = 4, "Say how to pickle the value."
	reduce := method(func(m *moment, t *object.Thread, args object.Args) (object.Value, error) {
		var protocol int
		if err := readInts(t, args, &protocol); err != nil {
			return object.Nil, err
		}
		state := t.Bytes(m.pickled(protocol >= firstWithFold))
		if m.zone.IsNil() {
			return t.Tuple(m.Type().Value(), t.Tuple(state)), nil
		}
		return t.Tuple(m.Type().Value(), t.Tuple(state, m.zone)), nil
	})
	if b.Type.Spec() != dateType {
		b.Method("__reduce_ex__($self, protocol, /)", doc, reduce).Worded(object.Takes)
	}
	b.Method("__reduce__($self, /)", doc, reduce)
}

// unpickle reports false if state is not what pickled returns. Python 2 wrote it as a str.
func unpickle(native *object.Spec, state object.Value) (c civil, ok bool) {
	var packed []rune
	switch state.Kind() {
	case object.KindStr:
		packed = text.Runes(state.Str().S)
	case object.KindBytes:
		for _, b := range []byte(state.Bytes().S) {
			packed = append(packed, rune(b))
		}
	}
	start, end, foldAt := packedLayout(native)
	if len(packed) != end-start {
		return c, false
	}
	b := [dateBytes + clockBytes]int{0, minYear, 1, 1}
	for i, r := range packed {
		b[start+i] = int(r)
	}
	if native != dateType {
		c.fold, b[foldAt] = b[foldAt]/foldBit, b[foldAt]%foldBit
	}
	c = civil{b[0]<<8 | b[1], b[2], b[3], b[4], b[5], b[6], b[7]<<16 | b[8]<<8 | b[9], c.fold}
	return c, c.month >= 1 && c.month <= 12 && c.hour < 24
}

type newFunc = func(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error)

// orFromPickle lets a constructor also take the arguments that __reduce__ gives it.
func orFromPickle(native *object.Spec, usual newFunc) newFunc {
	return func(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
		if given := object.Args(args[:len(args)-keywords.Len()]); len(given) == 1 || len(given) == 2 && native != dateType {
			if c, ok := unpickle(native, given[0]); ok {
				if checkZone(t, given.Opt(1)) != nil {
					return object.Nil, t.Errorf(object.TypeError, "bad tzinfo state arg")
				}
				return checked(t, class, c, given.Opt(1))
			}
		}
		return usual(t, class, args, keywords)
	}
}
