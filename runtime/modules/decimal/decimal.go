package decimal

import (
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type decimal struct {
	object.Header
	number number
	hash   int64 // 0 until computed
}

func newDecimal(t *object.Thread, class *object.Type, n number) object.Value {
	var d *decimal
	if n.IsCompact() {
		d = object.NewLeaf[decimal](t, class)
	} else {
		d = object.New[decimal](t, class)
	}
	d.number = n
	return d.Value()
}

func isDecimal(t *object.Thread, v object.Value) bool {
	return v.IsHeap() && (v.Header().Type() == t.Type(decimalType) || t.HasType(v, decimalType))
}

func numberOf(v object.Value) number { return object.As[decimal](v).number }

func defineDecimal(b *object.Builder) {
	s := object.State[state](b.T)
	const signature = `Decimal(value="0", context=None)`
	b.Doc(signature + "\n--\n\nA decimal fraction, held exactly.\n\n" +
		"The value is an int, a str, a float, a Decimal, or a tuple of sign, digits and exponent.\n" +
		"It is not rounded: the context only says whether a malformed one raises or gives NaN.")
	b.Constructor(signature, s.construct).Worded(object.Nameless)
	b.Slots.From, b.Slots.GetAttr = s.construct, object.GenericGetAttr
	b.Slots.Repr, b.Slots.Str = s.writer("Decimal('", "')"), s.writer("", "")
	b.Slots.Hash, b.Slots.Compare = hash, s.compare
	s.defineOperators(b)
	b.Slots.Bool = func(_ *object.Thread, self object.Value) (bool, error) { return !numberOf(self).IsZero(), nil }
	b.Slots.Int, b.Slots.Float = s.toInt(decimals.Down), s.toFloat
	s.defineDecimalMethods(b)
	b.ClassMethod("from_float($type, f, /)", "Convert a float or an int exactly: 0.1 gives 55 digits.", s.fromFloat)
	b.Method("as_tuple($self, /)", "Return the sign, the digits and the exponent.", container.Nullary(s.toTuple))
	b.Method("as_integer_ratio($self, /)", "Return a numerator and a positive denominator, in lowest terms.", container.Nullary(s.toRatio))
	b.Method("__copy__($self, /)", "Return self, which cannot change.", itself)
	b.Method("__deepcopy__($self, memo, /)", "Return self, which cannot change.", itself)
	b.Method("__format__($self, specifier, override=<unrepresentable>, /)", "Return format(self, specifier).", s.format).Worded(object.Nameless)
	container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		text, err := b.Slots.Str(t, self)
		return object.OrError(t.Tuple(container.Class(t, self), t.Tuple(text.Or(object.None))), err)
	})
	b.Method("__round__($self, ndigits=<unrepresentable>, /)", "Round to the nearest int, or to a Decimal with so many places.", s.round).Worded(object.Nameless)
	b.Method("__ceil__($self, /)", "Return the least int that is not below self.", container.Nullary(s.toInt(decimals.Ceiling)))
	b.Method("__floor__($self, /)", "Return the greatest int that is not above self.", container.Nullary(s.toInt(decimals.Floor)))
	b.Method("__trunc__($self, /)", "Return self as an int, without its fraction.", container.Nullary(s.toInt(decimals.Down)))
	b.Method("__complex__($self, /)", "Return complex(self).", container.Nullary(s.toComplex))
	container.DefineSizeOf(b, func(d *decimal) int {
		const digitsPerWord, wordsInline = 19, 4
		if words := (d.number.Digits() + digitsPerWord - 1) / digitsPerWord; words > wordsInline {
			return words * container.PointerSize
		}
		return 0
	})
	b.GetSet("real", "", object.SelfIter, nil)
	b.GetSet("imag", "", func(t *object.Thread, _ object.Value) (object.Value, error) {
		return newDecimal(t, t.Type(decimalType), number{}), nil
	}, nil)
}

func itself(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return self, nil
}

func (s *state) defineOperators(b *object.Builder) {
	for op, compute := range map[object.BinaryOp]func(*calculator, number, number) number{
		object.Add: (*calculator).Add, object.Sub: (*calculator).Subtract, object.Mul: (*calculator).Multiply, object.TrueDiv: (*calculator).Divide,
		object.FloorDiv: (*calculator).DivideInteger, object.Mod: (*calculator).Remainder, object.Pow: (*calculator).Power,
	} {
		b.Slots.Binary[op] = func(t *object.Thread, x, y object.Value) (object.Value, error) {
			if !isOperand(t, x) || !isOperand(t, y) {
				return object.NotImplemented, nil
			}
			k, err := s.beginIn(t, object.Nil)
			if err != nil {
				return object.Nil, err
			}
			return k.endWith(compute(&k.Calculator, k.operand(x), k.operand(y)))
		}
	}
	b.Slots.Binary[object.DivMod] = func(t *object.Thread, x, y object.Value) (object.Value, error) { return s.operate(t, divMod, x, y) }
	b.Slots.PowMod = func(t *object.Thread, base, exponent, modulus object.Value) (object.Value, error) {
		return s.operate(t, ternary((*calculator).PowerModulo), base, exponent, modulus)
	}
	prefix := func(op action) object.UnaryFunc {
		return func(t *object.Thread, self object.Value) (object.Value, error) { return s.operate(t, op, self) }
	}
	b.Slots.Neg, b.Slots.Pos, b.Slots.Abs = prefix(unary((*calculator).Minus)), prefix(unary((*calculator).Plus)), prefix(unary((*calculator).Abs))
}

// operate is apply for an operator.
func (s *state) operate(t *object.Thread, op action, operands ...object.Value) (object.Value, error) {
	for _, v := range operands {
		if !isOperand(t, v) {
			return object.NotImplemented, nil
		}
	}
	k, err := s.beginIn(t, object.Nil)
	if err != nil {
		return object.Nil, err
	}
	return k.apply(op, operands...)
}
