package object

func init() {
	MethodType.Define(func(b *Builder) {
		b.Doc("method(function, instance, /)\n--\n\nA callable bound to its first argument.")
		b.Constructor("method(function, instance, /)", func(t *Thread, _ Value, args Args) (Value, error) {
			switch {
			case !t.IsCallable(args[0]):
				return Nil, t.Errorf(TypeError, "first argument must be callable")
			case args[1].IsNone():
				return Nil, t.Errorf(TypeError, "instance must not be None")
			}
			return t.NewMethod(args[0], args[1]), nil
		})
		b.Slots.Repr, b.Slots.GetAttr, b.Slots.Compare = methodRepr, methodGetAttr, methodCompare
		b.Slots.Hash = func(t *Thread, self Value) (int64, error) {
			hash, err := t.Hash(As[Method](self).Func)
			return hash ^ HashIdentity(As[Method](self).Self), err
		}
		b.Slots.Call = func(t *Thread, self Value, args []Value, keywords *Tuple) (Value, error) {
			return t.CallWithSelf(As[Method](self).Func, As[Method](self).Self, args, keywords)
		}
		b.Method("__reduce__($self, /)", "Help pickle find the method again.", func(t *Thread, self Value, _ Args) (Value, error) {
			name, err := t.GetAttr(As[Method](self).Func, t.Name(NameName))
			return OrError(t.Tuple(t.Builtins.GetString("getattr").Or(None), t.Tuple(As[Method](self).Self, name)), err)
		})
		b.ReadOnly("__func__", "The function that the method calls.", func(self Value) Value { return As[Method](self).Func })
		b.ReadOnly("__self__", "The object that the method is bound to.", func(self Value) Value { return As[Method](self).Self })
		b.GetSet("__doc__", "", func(t *Thread, self Value) (Value, error) { return t.GetAttr(As[Method](self).Func, t.Name(NameDoc)) }, nil)
	})
}

// methodGetAttr passes on to the function what the method type lacks.
func methodGetAttr(t *Thread, self Value, name *Str) (Value, error) {
	if found := t.Lookup(t.TypeOf(self), name); !found.IsNil() {
		return t.Bind(found, self)
	}
	return t.GetAttr(As[Method](self).Func, name)
}

func methodCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	if !op.IsEquality() || other.Kind() != KindMethod {
		return NotImplemented, nil
	}
	a, b := As[Method](self), As[Method](other)
	same, err := t.Equal(a.Func, b.Func)
	return OrError(Bool((same && a.Self.Is(b.Self)) == (op == Eq)), err)
}

func methodRepr(t *Thread, self Value) (Value, error) {
	m := As[Method](self)
	name, err := t.OptionalAttr(m.Func, t.Name(NameQualName))
	if name.IsNil() && err == nil {
		name, err = t.OptionalAttr(m.Func, t.Name(NameName))
	}
	if err != nil {
		return Nil, err
	}
	if name.Kind() != KindStr {
		name = t.Str("?")
	}
	return t.Sprintf("<bound method %s of %s>", name.Str().S, m.Self)
}
