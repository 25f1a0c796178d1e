// Package operator is the module _operator.
package operator

import (
	"crypto/subtle"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func init() {
	object.DeclareModule("_operator", func(m *object.ModuleBuilder) error {
		m.Doc("Python's operators as functions.")
		defineArithmetic(m)
		defineComparisons(m)
		defineSequenceOperations(m)
		m.Func("_compare_digest($module, a, b, /)", "Return a == b, in a time that does not depend on where they differ.", compareDigest)
		m.RawFunc("call($module, obj, /, *args, **kwargs)", "Return obj(*args, **kwargs).", call)
		m.Type(attrGetterType)
		m.Type(itemGetterType)
		m.Type(methodCallerType)
		return nil
	})
}

func unary(m *object.ModuleBuilder, name, meaning string, f object.UnaryFunc) {
	m.Func(name+"($module, a, /)", "Return "+meaning+".", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return f(t, args[0])
	})
}

func binary(m *object.ModuleBuilder, name, meaning string, f object.BinaryFunc) {
	m.Func(name+"($module, a, b, /)", "Return "+meaning+".", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return f(t, args[0], args[1])
	})
}

func defineArithmetic(m *object.ModuleBuilder) {
	for i, stem := range [...]string{
		object.Add: "add", object.And: "and", object.FloorDiv: "floordiv", object.LShift: "lshift", object.MatMul: "matmul",
		object.Mul: "mul", object.Mod: "mod", object.Or: "or", object.Pow: "pow", object.RShift: "rshift", object.Sub: "sub",
		object.TrueDiv: "truediv", object.Xor: "xor",
	} {
		op, name := object.BinaryOp(i), stem
		if op == object.And || op == object.Or {
			name += "_"
		}
		binary(m, name, "a "+op.String()+" b", func(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Binary(op, a, b) })
		binary(m, "i"+stem, "what a is after a "+op.String()+"= b", func(t *object.Thread, a, b object.Value) (object.Value, error) {
			return t.InPlace(op, a, b)
		})
	}
	unary(m, "neg", "-a", (*object.Thread).Neg)
	unary(m, "pos", "+a", (*object.Thread).Pos)
	unary(m, "abs", "abs(a)", (*object.Thread).Abs)
	unary(m, "inv", "~a", (*object.Thread).Invert)
	unary(m, "invert", "~a", (*object.Thread).Invert)
	unary(m, "index", "a as an int, through __index__", container.ExactIndex)
}

func defineComparisons(m *object.ModuleBuilder) {
	for i, name := range [...]string{object.Lt: "lt", object.Le: "le", object.Eq: "eq", object.Ne: "ne", object.Gt: "gt", object.Ge: "ge"} {
		op := object.CompareOp(i)
		binary(m, name, "a "+op.String()+" b", func(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(op, a, b) })
	}
	binary(m, "is_", "a is b", func(_ *object.Thread, a, b object.Value) (object.Value, error) { return object.Bool(a.Is(b)), nil })
	binary(m, "is_not", "a is not b", func(_ *object.Thread, a, b object.Value) (object.Value, error) { return object.Bool(!a.Is(b)), nil })
	unary(m, "truth", "bool(a)", func(t *object.Thread, a object.Value) (object.Value, error) { return container.BoolOr(t.Truth(a)) })
	unary(m, "not_", "not a", func(t *object.Thread, a object.Value) (object.Value, error) {
		truth, err := t.Truth(a)
		return container.BoolOr(!truth, err)
	})
}

func defineSequenceOperations(m *object.ModuleBuilder) {
	binary(m, "contains", "b in a", func(t *object.Thread, a, b object.Value) (object.Value, error) {
		return container.BoolOr(t.Contains(a, b))
	})
	binary(m, "indexOf", "the first position of b in a", func(t *object.Thread, a, b object.Value) (object.Value, error) {
		at, err := container.SearchIterable(t, a, b, true)
		if err == nil && at < 0 {
			err = t.Errorf(object.ValueError, "sequence.index(x): x not in sequence")
		}
		return object.OrError(t.Int(at), err)
	})
	binary(m, "countOf", "how many items of a are or equal b", func(t *object.Thread, a, b object.Value) (object.Value, error) {
		n, err := container.SearchIterable(t, a, b, false)
		return object.OrError(t.Int(n), err)
	})
	binary(m, "concat", "a + b for sequences", func(t *object.Thread, a, b object.Value) (object.Value, error) {
		return concat(t, a, b, false)
	})
	binary(m, "iconcat", "what the sequence a is after a += b", func(t *object.Thread, a, b object.Value) (object.Value, error) {
		return concat(t, a, b, true)
	})
	binary(m, "getitem", "a[b]", (*object.Thread).GetItem)
	store := func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return container.NoneOr(t.SetItem(args[0], args[1], args.Opt(2)))
	}
	m.Func("setitem($module, a, b, c, /)", "Do a[b] = c.", store)
	m.Func("delitem($module, a, b, /)", "Do del a[b].", store)
	m.Func("length_hint($module, obj, default=0, /)", "Return the length of obj, or else its own estimate, or else default.", lengthHint)
}

func concat(t *object.Thread, a, b object.Value, inPlace bool) (object.Value, error) {
	switch slots := &t.TypeOf(a).Slots; {
	case inPlace && slots.InPlaceConcat != nil:
		return slots.InPlaceConcat(t, a, b)
	case slots.Concat != nil:
		return slots.Concat(t, a, b)
	case !t.IsSequence(a) || !t.IsSequence(b):
	case inPlace && (slots.InPlace[object.Add] != nil || slots.Binary[object.Add] != nil):
		return t.InPlace(object.Add, a, b)
	case slots.Binary[object.Add] != nil || t.TypeOf(b).Slots.Binary[object.Add] != nil:
		return t.Binary(object.Add, a, b)
	}
	return object.Nil, t.Errorf(object.TypeError, "'%s' object can't be concatenated", t.TypeName(a))
}

func lengthHint(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := container.IntOr(t, args.Opt(1), 0)
	if err == nil {
		n, err = t.LengthHint(args[0], n)
	}
	return object.OrError(t.Int(n), err)
}

func call(t *object.Thread, _ object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if len(args) == keywords.Len() {
		return object.Nil, t.Errorf(object.TypeError, "call expected at least 1 argument, got 0")
	}
	return t.CallKw(args[0], args[1:], keywords)
}

func compareDigest(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	var data [2][]byte
	texts := args[0].Kind() == object.KindStr && args[1].Kind() == object.KindStr
	if !texts && t.TypeOf(args[0]).Slots.Buffer == nil && t.TypeOf(args[1]).Slots.Buffer == nil {
		return object.Nil, t.Errorf(object.TypeError,
			"unsupported operand types(s) or combination of types: '%s' and '%s'", t.TypeName(args[0]), t.TypeName(args[1]))
	}
	for i := 0; i < len(data) && err == nil; i++ {
		switch {
		case !texts:
			data[i], err = t.BytesLike(args[i])
		case args[i].Str().IsASCII():
			data[i] = []byte(args[i].Str().S)
		default:
			err = t.Errorf(object.TypeError, "comparing strings with non-ASCII characters is not supported")
		}
	}
	return container.BoolOr(subtle.ConstantTimeCompare(data[0], data[1]) == 1, err)
}
