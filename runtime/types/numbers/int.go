// Package numbers implements int, bool, float and complex, with the built-in
// functions and the parts of sys that concern them.
package numbers

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"obtype/runtime/format"
	"obtype/runtime/numeric"
	"obtype/runtime/object"
)

// CPython stores an int in digits of this many bits and bytes.
const digitBits, digitSize = 30, 4

func init() { object.IntType.Define(defineInt) }

func defineInt(b *object.Builder) {
	b.Doc("int([x]) -> integer\nint(x, base=10) -> integer\n\n" +
		"A whole number of any size. A number x loses its fraction; text is read in\n" +
		"the given base, from 2 to 36, or as a literal if the base is 0.")
	b.Constructor("int(x=0, /, base=10)", intNew)
	s := b.Slots
	s.Repr, s.Hash, s.Compare, s.GetAttr = intRepr, intHash, intCompare, object.GenericGetAttr
	for op := range object.BinaryOpCount {
		if op != object.MatMul {
			s.Binary[op] = intOperator(op)
		}
	}
	s.PowMod, s.Neg, s.Abs, s.Invert = intPowMod, intNeg, intAbs, intInvert
	s.Pos, s.Int, s.Index, s.Float = intSelf, intSelf, intSelf, intFloat
	s.Bool = func(_ *object.Thread, self object.Value) (bool, error) { return sign(self) != 0, nil }

	b.Method("conjugate($self, /)", "Return the number itself, as it has no imaginary part.", method(intSelf))
	b.Method("bit_length($self, /)", "Count the binary digits, without the sign or leading zeros.", intBitLength)
	b.Method("bit_count($self, /)", "Count the ones among the binary digits of the absolute value.", intBitCount)
	b.Method("to_bytes($self, /, length=1, byteorder='big', *, signed=False)",
		"Return the number as so many bytes, in two's complement if signed.", intToBytes)
	b.ClassMethod("from_bytes($type, /, bytes, byteorder='big', *, signed=False)",
		"Return the number that the bytes hold, in two's complement if signed.", intFromBytes)
	b.Method("as_integer_ratio($self, /)", "Return the number and 1.", intRatio)
	b.Method("__trunc__($self, /)", "Return the number, which is whole already.", method(intSelf))
	b.Method("__floor__($self, /)", "Return the number, which is whole already.", method(intSelf))
	b.Method("__ceil__($self, /)", "Return the number, which is whole already.", method(intSelf))
	b.Method("__round__($self, ndigits=<unrepresentable>, /)", "Round to tens, hundreds and so on if ndigits is negative.", intRound)
	b.Method("__getnewargs__($self, /)", "", newArguments(intSelf))
	defineFormat(b)
	b.Method("__sizeof__($self, /)", "Return the bytes that CPython takes for the number.", intSizeOf)
	b.Method("is_integer($self, /)", "Return True, as for a whole float.",
		func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.True, nil })
	b.GetSet("real", "The number itself.", intSelf, nil)
	b.GetSet("imag", "Always 0.", constant(0), nil)
	b.GetSet("numerator", "The number itself.", intSelf, nil)
	b.GetSet("denominator", "Always 1.", constant(1), nil)
}

func method(f object.UnaryFunc) object.Native {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) { return f(t, self) }
}

func constant(n int) object.UnaryFunc {
	return func(t *object.Thread, _ object.Value) (object.Value, error) { return t.Int(n), nil }
}

func newArguments(exact object.UnaryFunc) object.Native {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		v, err := exact(t, self)
		return t.Tuple(v), err
	}
}

func defineFormat(b *object.Builder) {
	b.Method("__format__($self, format_spec, /)", "Write the number as format_spec says.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if args[0].Kind() != object.KindStr {
				return object.Nil, t.ArgumentError("__format__", "argument", "str", args[0])
			}
			return format.Value(t, self, args[0].Str().S)
		})
}

// ExactInt returns v, of KindInt, or a copy if it is a bool or of a subclass.
func ExactInt(t *object.Thread, v object.Value) object.Value {
	switch {
	case v.Exact() == object.KindInt:
		return v
	case v.IsBool():
		return t.Int(v.Int())
	}
	return t.BigInt(v.Big())
}

func intSelf(t *object.Thread, self object.Value) (object.Value, error) {
	return ExactInt(t, self), nil
}

func intNew(t *object.Thread, class object.Value, args object.Args) (v object.Value, err error) {
	switch x, base := args.Opt(0), args.Opt(1); {
	case x.IsNil() && base.IsNil():
		v = t.Int(0)
	case x.IsNil():
		err = t.Errorf(object.TypeError, "int() missing string argument")
	case base.IsNil():
		v, err = Int(t, x)
	default:
		v, err = intInBase(t, x, base)
	}
	if err != nil || class.AsType().Spec() == object.IntType {
		return v, err
	}
	instance := object.New[object.BigInt](t, class.AsType())
	instance.N.Set(v.Big())
	return instance.Value(), nil
}

func intInBase(t *object.Thread, x, baseValue object.Value) (object.Value, error) {
	base, err := t.ToIndex(baseValue, nil)
	if err != nil {
		return object.Nil, err
	}
	if base != 0 && base < 2 || base > 36 {
		return object.Nil, t.Errorf(object.ValueError, "int() base must be >= 2 and <= 36, or 0")
	}
	if kind := x.Kind(); kind != object.KindStr && kind != object.KindBytes && kind != object.KindByteArray {
		return object.Nil, t.Errorf(object.TypeError, "int() can't convert non-string with explicit base")
	}
	source, _ := numeral(t, x)
	return parseInt(t, source, base, x)
}

// Int is int(x).
func Int(t *object.Thread, x object.Value) (result object.Value, err error) {
	switch slots := &t.TypeOf(x).Slots; {
	case x.Exact() == object.KindInt:
		return x, nil
	case x.IsFloat():
		return Truncate(t, x.Float())
	case x.Exact() == object.KindStr:
		if s := x.Str().S; len(s) < 19 {
			if n, err := strconv.Atoi(s); err == nil {
				return t.Int(n), nil
			}
		}
	case slots.Int != nil:
		if result, err = slots.Int(t, x); err == nil {
			err = t.CheckConversion(result, object.KindInt, "__int__ returned non-int", "int")
		}
	case slots.Index != nil:
		result, err = t.Index(x)
	default:
		result, err = intByTrunc(t, x)
	}
	if err != nil {
		return object.Nil, err
	}
	if !result.IsNil() {
		return ExactInt(t, result), nil
	}
	if source, ok := numeral(t, x); ok {
		return parseInt(t, source, 10, x)
	}
	return object.Nil, t.Errorf(object.TypeError,
		"int() argument must be a string, a bytes-like object or a real number, not '%s'", t.TypeName(x))
}

// intByTrunc returns Nil if x has no __trunc__.
func intByTrunc(t *object.Thread, x object.Value) (object.Value, error) {
	trunc, err := t.LookupSpecial(x, t.Intern("__trunc__"))
	if trunc.IsNil() {
		return object.Nil, err
	}
	if err := t.Warnf(object.DeprecationWarning, "The delegation of int() to __trunc__ is deprecated."); err != nil {
		return object.Nil, err
	}
	result, err := t.Call(trunc)
	if err != nil {
		return object.Nil, err
	}
	if !t.HasIndex(result) {
		return object.Nil, t.Errorf(object.TypeError, "__trunc__ returned non-Integral (type %s)", t.TypeName(result))
	}
	return t.Index(result)
}

// Truncate is int(x) for a float.
func Truncate(t *object.Thread, x float64) (object.Value, error) {
	switch {
	case math.Abs(x) < 1<<63:
		return t.Int(int(x)), nil
	case math.IsNaN(x):
		return object.Nil, t.Errorf(object.ValueError, "cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		return object.Nil, t.Errorf(object.OverflowError, "cannot convert float infinity to integer")
	}
	whole, _ := big.NewFloat(x).Int(nil)
	return t.BigInt(whole), nil
}

// IntToFloat converts any value of KindInt.
func IntToFloat(t *object.Thread, v object.Value) (float64, error) {
	if !v.IsHeap() {
		return float64(v.Int()), nil
	}
	f, finite := numeric.BigToFloat(v.Big())
	if !finite {
		return 0, t.Errorf(object.OverflowError, "int too large to convert to float")
	}
	return f, nil
}

func intFloat(t *object.Thread, self object.Value) (object.Value, error) {
	f, err := IntToFloat(t, self)
	if err != nil {
		return object.Nil, err
	}
	return t.Float(f), nil
}

func intRepr(t *object.Thread, self object.Value) (object.Value, error) {
	if !self.IsHeap() {
		return format.SmallInt(t, self.Int()), nil
	}
	return intLiteral(t, self, "", 10)
}

func intLiteral(t *object.Thread, v object.Value, prefix string, base int) (object.Value, error) {
	b := make([]byte, 0, 24)
	if sign(v) < 0 {
		b = append(b, '-')
	}
	b, err := format.AppendDigits(t, append(b, prefix...), v, base)
	if err != nil {
		return object.Nil, err
	}
	return t.CopyStr(b), nil
}

func intHash(_ *object.Thread, self object.Value) (int64, error) {
	if !self.IsHeap() {
		return object.HashInt(self.Int()), nil
	}
	var residue uint64
	words := self.Big().Bits()
	for i := len(words) - 1; i >= 0; i-- {
		_, residue = bits.Div64(residue, uint64(words[i]), object.HashModulus)
	}
	return object.HashInt(sign(self) * int(residue)), nil
}

func bitLength(v object.Value) int {
	if v.IsHeap() {
		return v.Big().BitLen()
	}
	return bits.Len(uint(max(v.Int(), -v.Int())))
}

func intBitLength(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Int(bitLength(self)), nil
}

func intBitCount(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !self.IsHeap() {
		return t.Int(bits.OnesCount(uint(max(self.Int(), -self.Int())))), nil
	}
	count := 0
	for _, word := range self.Big().Bits() {
		count += bits.OnesCount(uint(word))
	}
	return t.Int(count), nil
}

func intRatio(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Tuple(ExactInt(t, self), t.Int(1)), nil
}

func intRound(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args.Opt(0).IsNil() {
		return ExactInt(t, self), nil
	}
	digits, err := t.ToIndex(args[0], nil)
	if err != nil {
		return object.Nil, err
	}
	if digits >= 0 {
		return ExactInt(t, self), nil
	}
	rounded, err := roundInt(t, self.Big(), -max(digits, -math.MaxInt))
	return Boxed(t, rounded, err)
}

func intSizeOf(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	digits := max((bitLength(self)+digitBits-1)/digitBits, 1)
	return t.Int(t.TypeOf(self).BasicSize + digits*digitSize), nil
}
