package numbers

import (
	"math/big"
	"slices"

	"obtype/runtime/object"
)

// byteOptions reads the byteorder and signed arguments.
func byteOptions(t *object.Thread, function string, args object.Args) (little, signed bool, err error) {
	order := "big"
	if v := args.Opt(1); v.Kind() == object.KindStr {
		order = v.Str().S
	} else if !v.IsNil() {
		return false, false, t.ArgumentError(function, "argument 'byteorder'", "str", v)
	}
	if signed, err = t.Flag(args.Opt(2), false); err == nil && order != "big" && order != "little" {
		err = t.Errorf(object.ValueError, "byteorder must be either 'little' or 'big'")
	}
	return order == "little", signed, err
}

func invertBytes(b []byte) {
	for i := range b {
		b[i] = ^b[i]
	}
}

func intToBytes(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	length, err := t.ToInt(args.Opt(0).Or(object.True))
	if err != nil {
		return object.Nil, err
	}
	little, signed, err := byteOptions(t, "to_bytes", args)
	if err != nil {
		return object.Nil, err
	}
	if length < 0 {
		return object.Nil, t.Errorf(object.ValueError, "length argument must be non-negative")
	}
	if err := t.CheckSize(length, 1); err != nil {
		return object.Nil, err
	}
	n, negative := self.Big(), sign(self) < 0
	if negative {
		if !signed {
			return object.Nil, t.Errorf(object.OverflowError, "can't convert negative int to unsigned")
		}
		n = new(big.Int).Not(n)
	}
	if used := n.BitLen(); used > 8*length || signed && used == 8*length && length > 0 {
		return object.Nil, t.Errorf(object.OverflowError, "int too big to convert")
	}
	b := n.FillBytes(make([]byte, length))
	if negative {
		invertBytes(b)
	}
	if little {
		slices.Reverse(b)
	}
	return t.BytesFrom(b), nil
}

func intFromBytes(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	little, signed, err := byteOptions(t, "from_bytes", args)
	if err != nil {
		return object.Nil, err
	}
	b, err := copyBytes(t, args[0])
	if err != nil {
		return object.Nil, err
	}
	if little {
		slices.Reverse(b)
	}
	var n big.Int
	if signed && len(b) > 0 && b[0] >= 0x80 {
		invertBytes(b)
		n.Not(n.SetBytes(b))
	} else {
		n.SetBytes(b)
	}
	if class.AsType().Spec() == object.IntType {
		return t.BigInt(&n), nil
	}
	return t.Call(class, t.BigInt(&n))
}

// copyBytes is bytes(v), except that v is never taken for a count or for text.
func copyBytes(t *object.Thread, v object.Value) (b []byte, err error) {
	if v.Exact() != object.KindBytes {
		typ := t.TypeOf(v)
		converts := !t.Lookup(typ, t.Intern("__bytes__")).IsNil()
		switch {
		case converts || typ.Slots.Buffer != nil && typ.Slots.Index == nil:
		case v.Kind() == object.KindStr || !t.IsIterable(v):
			return nil, t.Errorf(object.TypeError, "cannot convert '%s' object to bytes", typ.Name)
		case typ.Slots.Index != nil:
			if v, err = t.Iter(v); err != nil {
				return nil, err
			}
		}
		if v, err = t.Call(t.Type(object.BytesType).Value(), v); err != nil {
			return nil, err
		}
	}
	return []byte(v.Bytes().S), nil
}
