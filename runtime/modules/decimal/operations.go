package decimal

import (
	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
)

type calculator = decimals.Calculator

// An action ends a calculation.
type action func(k *calculation, operands [3]number) (object.Value, error)

// An operation is a method of Context, of Decimal or of both.
type operation struct {
	operands int
	act      action
	doc      string
}

func unary(f func(*calculator, number) number) action {
	return func(k *calculation, n [3]number) (object.Value, error) { return k.endWith(f(&k.Calculator, n[0])) }
}

func binary(f func(*calculator, number, number) number) action {
	return func(k *calculation, n [3]number) (object.Value, error) {
		return k.endWith(f(&k.Calculator, n[0], n[1]))
	}
}

func ternary(f func(*calculator, number, number, number) number) action {
	return func(k *calculation, n [3]number) (object.Value, error) {
		return k.endWith(f(&k.Calculator, n[0], n[1], n[2]))
	}
}

func divMod(k *calculation, n [3]number) (object.Value, error) {
	quotient, rest := k.DivMod(n[0], n[1])
	class := k.t.Type(decimalType)
	return k.end(k.t.Tuple(newDecimal(k.t, class, quotient), newDecimal(k.t, class, rest)))
}

func operations() map[string]operation {
	one := func(f func(*calculator, number) number, doc string) operation { return operation{1, unary(f), doc} }
	two := func(f func(*calculator, number, number) number, doc string) operation {
		return operation{2, binary(f), doc}
	}
	describe := func(operands int, f func(k *calculation, a, b number) object.Value, doc string) operation {
		return operation{operands, func(k *calculation, n [3]number) (object.Value, error) { return k.end(f(k, n[0], n[1])) }, doc}
	}
	test := func(holds func(*calculation, number) bool, what string) operation {
		return describe(1, func(k *calculation, n, _ number) object.Value { return object.Bool(holds(k, n)) }, "Tell whether the number is "+what+".")
	}
	hasForm := func(form decimals.Form, what string) operation {
		return test(func(_ *calculation, n number) bool { return n.Form() == form }, what)
	}
	write := func(notation decimals.Notation, doc string) operation {
		return describe(1, func(k *calculation, n, _ number) object.Value { return k.t.CopyStr(k.appendText(nil, n, notation)) }, doc)
	}
	toIntegral := one((*calculator).ToIntegral, "Round off the fraction, without signalling Inexact or Rounded.")
	return map[string]operation{
		"abs":               one((*calculator).Abs, "Return abs(x), rounded to the context."),
		"minus":             one((*calculator).Minus, "Return -x, rounded to the context."),
		"plus":              one((*calculator).Plus, "Return +x, rounded to the context."),
		"_apply":            one((*calculator).Fit, "Round to the context."),
		"exp":               one((*calculator).Exp, "Return e to the power of the number, correctly rounded."),
		"ln":                one((*calculator).Ln, "Return the natural logarithm, correctly rounded."),
		"log10":             one((*calculator).Log10, "Return the logarithm to base ten, correctly rounded."),
		"sqrt":              one((*calculator).Sqrt, "Return the square root, correctly rounded."),
		"logb":              one((*calculator).LogB, "Return the exponent of the first digit, as a Decimal."),
		"next_minus":        one((*calculator).NextMinus, "Return the nearest number below that the context can hold."),
		"next_plus":         one((*calculator).NextPlus, "Return the nearest number above that the context can hold."),
		"normalize":         one((*calculator).Normalize, "Round to the context, and take the zeros off the end."),
		"logical_invert":    one((*calculator).Invert, "Flip each digit of a number made of zeros and ones."),
		"to_integral_exact": one((*calculator).ToIntegralExact, "Round off the fraction, and signal Inexact or Rounded if that applies."),
		"to_integral_value": toIntegral,
		"to_integral":       toIntegral,
		"copy_abs":          one(func(_ *calculator, n number) number { return n.WithSign(false) }, "Return the number without its sign, and unrounded."),
		"copy_negate":       one(func(_ *calculator, n number) number { return n.WithSign(!n.IsNegative()) }, "Return the number with the other sign, and unrounded."),
		"radix":             {0, unary(func(*calculator, number) number { return decimals.FromInt(10) }), "Return Decimal(10)."},

		"add":               two((*calculator).Add, "Return x + y."),
		"subtract":          two((*calculator).Subtract, "Return x - y."),
		"multiply":          two((*calculator).Multiply, "Return x * y."),
		"divide":            two((*calculator).Divide, "Return x / y."),
		"divide_int":        two((*calculator).DivideInteger, "Return x // y, which goes towards zero."),
		"remainder":         two((*calculator).Remainder, "Return x % y, which has the sign of x."),
		"divmod":            {2, divMod, "Return x // y and x % y."},
		"remainder_near":    two((*calculator).RemainderNear, "Return what is left after the nearest multiple of the second number."),
		"compare":           two((*calculator).Compare, "Return -1, 0 or 1 as a Decimal, or a NaN if either number is one."),
		"compare_signal":    two((*calculator).CompareSignal, "Like compare, but any NaN signals InvalidOperation."),
		"compare_total":     two((*calculator).CompareTotal, "Like compare, in an order that has a place for NaNs and tells 1.0 from 1."),
		"compare_total_mag": two((*calculator).CompareTotalMagnitude, "Like compare_total, without the signs."),
		"max":               two((*calculator).Max, "Return the greater number. A quiet NaN loses."),
		"min":               two((*calculator).Min, "Return the lesser number. A quiet NaN loses."),
		"max_mag":           two((*calculator).MaxMagnitude, "Return the number that is further from zero."),
		"min_mag":           two((*calculator).MinMagnitude, "Return the number that is nearer to zero."),
		"next_toward":       two((*calculator).NextToward, "Return the neighbour of the first number on the side of the second."),
		"quantize":          two((*calculator).Quantize, "Round or pad the first number to the exponent of the second, such as Decimal('0.01')."),
		"logical_and":       two((*calculator).And, "Combine numbers made of zeros and ones by 'and', digit by digit."),
		"logical_or":        two((*calculator).Or, "Combine numbers made of zeros and ones by 'or', digit by digit."),
		"logical_xor":       two((*calculator).Xor, "Combine numbers made of zeros and ones by exclusive 'or', digit by digit."),
		"rotate":            two((*calculator).Rotate, "Turn the digits to the left within the precision, or to the right by a negative count."),
		"shift":             two((*calculator).Shift, "Move the digits to the left within the precision, or to the right by a negative count."),
		"scaleb":            two((*calculator).ScaleB, "Multiply the first number by ten to the power of the second."),
		"copy_sign":         two(func(_ *calculator, a, b number) number { return a.WithSign(b.IsNegative()) }, "Return the first number with the sign of the second."),
		"fma":               {3, ternary((*calculator).MultiplyAdd), "Multiply the first two numbers and add the third, rounding only once."},

		"is_canonical": test(func(*calculation, number) bool { return true }, "in its standard encoding, as every Decimal is"),
		"is_finite":    hasForm(decimals.Finite, "neither infinite nor a NaN"),
		"is_infinite":  hasForm(decimals.Infinite, "infinite"),
		"is_qnan":      hasForm(decimals.QuietNaN, "a quiet NaN"),
		"is_snan":      hasForm(decimals.SignallingNaN, "a signalling NaN"),
		"is_nan":       test(func(_ *calculation, n number) bool { return n.IsNaN() }, "a NaN of either kind"),
		"is_signed":    test(func(_ *calculation, n number) bool { return n.IsNegative() }, "written with a minus sign, as a zero or a NaN can be"),
		"is_zero":      test(func(_ *calculation, n number) bool { return n.IsZero() }, "zero"),
		"is_subnormal": test(func(k *calculation, n number) bool { return k.IsSubnormal(n) }, "too small to have every digit of the precision"),
		"is_normal": test(func(k *calculation, n number) bool {
			return n.IsFinite() && !n.IsZero() && !k.IsSubnormal(n)
		},
			"finite, and neither zero nor subnormal"),

		"to_sci_string": write(decimals.Scientific, "Write the number as str does."),
		"to_eng_string": write(decimals.Engineering, "Write the number with an exponent that is a multiple of three, if it needs one."),
		"number_class": describe(1, func(k *calculation, n, _ number) object.Value { return k.t.Str(k.Class(n)) },
			"Name the kind of the number, such as '+Normal', '-Zero' or 'NaN'."),
		"same_quantum": describe(2, func(_ *calculation, a, b number) object.Value {
			return object.Bool(a.IsNaN() && b.IsNaN() || a.Form() == b.Form() && a.Exponent() == b.Exponent())
		}, "Tell whether the two numbers have the same exponent."),
		"adjusted": describe(1, func(k *calculation, n, _ number) object.Value {
			if !n.IsFinite() {
				return k.t.Int(0)
			}
			return k.t.Int(n.Adjusted())
		}, "Return the exponent of the first digit."),
		"Etiny": describe(0, func(k *calculation, _, _ number) object.Value { return k.t.Int(k.Etiny()) }, "Return Emin - prec + 1, the lowest exponent."),
		"Etop":  describe(0, func(k *calculation, _, _ number) object.Value { return k.t.Int(k.Etop()) }, "Return Emax - prec + 1, the highest exponent under clamp."),
	}
}
