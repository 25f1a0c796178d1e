package py2

import "obtype/runtime/object"

var operatorStems = [object.BinaryOpCount]string{
	object.Add: "add", object.Sub: "sub", object.Mul: "mul", division: "div", object.TrueDiv: "truediv",
	object.FloorDiv: "floordiv", object.Mod: "mod", object.DivMod: "divmod", object.Pow: "pow",
	object.LShift: "lshift", object.RShift: "rshift", object.And: "and", object.Or: "or", object.Xor: "xor",
}

func defineInstanceNumbers(b *builder) {
	s := b.Slots
	for op := range object.BinaryOpCount {
		stem := operatorStems[op]
		names, own := [...]string{"__" + stem + "__", "__r" + stem + "__"}, "__i"+stem+"__"
		plain := func(t *thread, x, y value) (value, error) { return t.Binary(op, x, y) }
		inPlace := func(t *thread, x, y value) (value, error) { return t.InPlace(op, x, y) }
		s.Binary[op] = func(t *thread, x, y value) (value, error) { return askBoth(t, x, y, &names, plain) }
		if op != object.DivMod {
			s.InPlace[op] = func(t *thread, x, y value) (value, error) {
				if result, err := askOperand(t, x, y, own, inPlace); !result.IsNotImplemented() {
					return result, err
				}
				return askBoth(t, x, y, &names, inPlace)
			}
		}
	}
	s.PowMod = func(t *thread, base, exponent, modulus value) (value, error) {
		return t.CallMethod(base, "__pow__", exponent, modulus)
	}
	forward := func(name string) object.UnaryFunc {
		return func(t *thread, self value) (value, error) { return t.CallMethod(self, name) }
	}
	s.Neg, s.Pos, s.Abs, s.Invert, s.Float = forward("__neg__"), forward("__pos__"), forward("__abs__"), forward("__invert__"), forward("__float__")
	s.Int = instanceInt
	s.Index = func(t *thread, self value) (value, error) {
		result, err := trySpecial(t, self, "__index__")
		if result.IsNil() && err == nil {
			return typeError(t, "object cannot be interpreted as an index")
		}
		return result, err
	}
	b.Method("__hex__($self, /)", "Serve hex(self).", nullary(forward("__hex__")))
	b.Method("__oct__($self, /)", "Serve oct(self).", nullary(forward("__oct__")))
	b.Method("__long__($self, /)", "Serve long(self).", func(t *thread, self value, _ arguments) (value, error) {
		if method, _ := special(t, self, "__long__"); !method.IsNil() {
			return t.CallMethod(self, "__long__")
		}
		return instanceInt(t, self)
	})
	b.Method("__coerce__($self, other, /)", "Serve coerce(self, other).", func(t *thread, self value, args arguments) (value, error) {
		pair, err := coerceInstance(t, self, args[0])
		return object.OrError(pair.Or(object.NotImplemented), err)
	})
}

func instanceInt(t *thread, self value) (value, error) {
	if method, _ := special(t, self, "__int__"); !method.IsNil() {
		return t.CallMethod(self, "__int__")
	}
	truncated, err := t.CallMethod(self, "__trunc__")
	if err != nil {
		return fail(err)
	}
	return integral(t, truncated)
}

// coerceInstance returns the pair that __coerce__ gives, or Nil.
func coerceInstance(t *thread, self, other value) (value, error) {
	pair, err := offer(t, self, "__coerce__", other)
	switch {
	case err != nil || pair.IsNone() || pair.IsNotImplemented():
		return fail(err)
	case pair.Kind() != object.KindTuple || pair.Tuple().Len() != 2:
		return typeError(t, "coercion should return None or 2-tuple")
	}
	return pair, nil
}

func askBoth(t *thread, x, y value, names *[2]string, again object.BinaryFunc) (value, error) {
	if result, err := askOperand(t, x, y, names[0], again); !result.IsNotImplemented() {
		return result, err
	}
	return askOperand(t, y, x, names[1], func(t *thread, y, x value) (value, error) { return again(t, x, y) })
}

// askOperand calls a method of self, unless __coerce__ turns self into something else: then the operation starts again.
func askOperand(t *thread, self, other value, method string, again object.BinaryFunc) (value, error) {
	if !isInstance(self) {
		return object.NotImplemented, nil
	}
	pair, err := coerceInstance(t, self, other)
	if err != nil {
		return fail(err)
	}
	if !pair.IsNil() {
		self, other = pair.Tuple().Items[0], pair.Tuple().Items[1]
	}
	if isInstance(self) {
		return offer(t, self, method, other)
	}
	if err := t.Enter(" after coercion"); err != nil {
		return fail(err)
	}
	defer t.Leave()
	return again(t, self, other)
}
