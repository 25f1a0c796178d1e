package numbers

import "obtype/runtime/object"

func init() {
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func("bin($module, number, /)", "Write an integer in base 2, as in '0b101'.", literalIn("0b", 2))
		m.Func("hex($module, number, /)", "Write an integer in base 16, as in '0xff'.", literalIn("0x", 16))
		m.Func("oct($module, number, /)", "Write an integer in base 8, as in '0o17'.", literalIn("0o", 8))
		m.Func("round($module, /, number, ndigits=None)",
			"Round a number to an int, or to ndigits decimal places. Ties go to the even digit.", round)
		return nil
	})
}

func literalIn(prefix string, base int) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		n, err := t.Index(args[0])
		if err != nil {
			return object.Nil, err
		}
		return intLiteral(t, n, prefix, base)
	}
}

var nameRound = object.NewName("__round__")

func round(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	number, places := args[0], args[1:]
	if places.Opt(0).IsNilOrNone() {
		places = nil
	}
	if number.IsFloat() {
		return floatRound(t, number, places)
	}
	result, err := t.CallSpecial(number, t.Name(nameRound), places...)
	if result.IsNil() && err == nil {
		err = t.Errorf(object.TypeError, "type %s doesn't define __round__ method", t.TypeName(number))
	}
	return result, err
}
