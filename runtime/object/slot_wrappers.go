package object

// wrapper calls a native slot as a special method, such as int.__add__.
type wrapper struct {
	// parameters follows "$self" in the signature.
	parameters       string
	minArgs, maxArgs int // maxArgs is -1 for any arguments, keywords too
	// unpacks picks the variant of CPython's arity message that starts with a space.
	unpacks bool
	call    func(t *Thread, owner *Type, self Value, args []Value, keywords *Tuple) (Value, error)
}

func fixed(parameters string, count int, f func(t *Thread, s *Slots, self Value, args Args) (Value, error)) wrapper {
	return wrapper{parameters, count, count, count > 1, func(t *Thread, owner *Type, self Value, args []Value, _ *Tuple) (Value, error) {
		return f(t, &owner.Slots, self, args)
	}}
}

func (w *wrapper) check(t *Thread, name string, args []Value, keywords *Tuple) error {
	switch {
	case w.maxArgs < 0 || keywords == nil && len(args) >= w.minArgs && len(args) <= w.maxArgs:
		return nil
	case keywords != nil:
		return t.Errorf(TypeError, "wrapper %s() takes no keyword arguments", name)
	case w.unpacks:
		return t.CheckArgCount("", len(args), w.minArgs, w.maxArgs)
	}
	return t.Errorf(TypeError, "expected %s, got %d", Count(w.maxArgs, "argument"), len(args))
}

// OrError is the result of a native function that has v to return unless err is set.
func OrError(v Value, err error) (Value, error) {
	if err != nil {
		return Nil, err
	}
	return v, nil
}

func wrapUnary(at func(*Slots) *UnaryFunc) wrapper {
	return fixed("", 0, func(t *Thread, s *Slots, self Value, _ Args) (Value, error) {
		result, err := (*at(s))(t, self)
		if result.IsNil() && err == nil {
			return Nil, t.Raise(StopIteration)
		}
		return result, err
	})
}

func wrapBinary(at func(*Slots) *BinaryFunc, parameter string) wrapper {
	return fixed(parameter, 1, func(t *Thread, s *Slots, self Value, args Args) (Value, error) { return (*at(s))(t, self, args[0]) })
}

func wrapOperator(op BinaryOp, reflected bool) wrapper {
	w := fixed("value", 1, func(t *Thread, s *Slots, a Value, args Args) (Value, error) {
		b := args[0]
		if reflected {
			a, b = b, a
		}
		if modulus := args.Opt(1); !modulus.IsNilOrNone() && s.PowMod != nil {
			return s.PowMod(t, a, b, modulus)
		}
		return s.Binary[op](t, a, b)
	})
	if op == Pow {
		w.parameters, w.maxArgs, w.unpacks = "value, mod=None", 2, true
	}
	return w
}

func wrapCompare(op CompareOp) wrapper {
	return fixed("value", 1, func(t *Thread, s *Slots, self Value, args Args) (Value, error) {
		return s.Compare(t, self, args[0], op)
	})
}

//go:noinline
func wrapStore(at func(*Slots) *StoreFunc, parameters string, count int) wrapper {
	return fixed(parameters, count, func(t *Thread, s *Slots, self Value, args Args) (Value, error) {
		return OrError(None, (*at(s))(t, self, args[0], args.Opt(1)))
	})
}

// wrapSubscript has a type that takes only positions convert the first argument before its slot sees it.
func wrapSubscript(w wrapper) wrapper {
	call := w.call
	w.call = func(t *Thread, owner *Type, self Value, args []Value, _ *Tuple) (Value, error) {
		if owner.spec.OnlyPositions && !args[0].IsInt() {
			position, err := t.ToIndex(args[0], OverflowError)
			if err != nil {
				return Nil, err
			}
			args = append([]Value{t.Int(position)}, args[1:]...)
		}
		return call(t, owner, self, args, nil)
	}
	return w
}

func wrapRepeat(at func(*Slots) *RepeatFunc) wrapper {
	w := fixed("value", 1, func(t *Thread, s *Slots, self Value, args Args) (Value, error) {
		count, err := t.ToIndex(args[0], OverflowError)
		if err != nil {
			return Nil, err
		}
		return (*at(s))(t, self, count)
	})
	w.unpacks = true
	return w
}

func wrapSetAttr(count int) wrapper {
	method := pick(count == 2, "__setattr__", "__delattr__")
	w := fixed(pick(count == 2, "name, value", "name"), count, nil)
	w.call = func(t *Thread, owner *Type, self Value, args []Value, _ *Tuple) (Value, error) {
		if count == 2 && owner.spec == ObjectType && args[0].IsExactStr() && t.storeInPlace(self, args[0].Str(), args[1]) {
			return None, nil
		}
		// object.__setattr__ must not get round a native type's own rules, such as type's.
		for class := t.TypeOf(self); class != nil && class.slotOwner[SlotSetAttr] != owner.slotOwner[SlotSetAttr]; class = class.Base {
			if class.spec != nil {
				return Nil, t.Errorf(TypeError, "can't apply this %s to %s object", method, t.TypeName(self))
			}
		}
		name, err := t.AttributeName(args[0])
		if err != nil {
			return Nil, err
		}
		return OrError(None, owner.Slots.SetAttr(t, self, name, Args(args).Opt(1)))
	}
	return w
}

var (
	wrapHash = fixed("", 0, func(t *Thread, s *Slots, self Value, _ Args) (Value, error) {
		hash, err := s.Hash(t, self)
		return OrError(t.Int64(hash), err)
	})
	wrapLen = fixed("", 0, func(t *Thread, s *Slots, self Value, _ Args) (Value, error) {
		n, err := s.Len(t, self)
		return OrError(t.Int(n), err)
	})
	wrapBool = fixed("", 0, func(t *Thread, s *Slots, self Value, _ Args) (Value, error) {
		truth, err := s.Bool(t, self)
		return OrError(Bool(truth), err)
	})
	wrapFinalize = fixed("", 0, func(t *Thread, s *Slots, self Value, _ Args) (Value, error) {
		return OrError(None, s.Finalize(t, self))
	})
	wrapContains = fixed("key", 1, func(t *Thread, s *Slots, self Value, args Args) (Value, error) {
		found, err := s.Contains(t, self, args[0])
		return OrError(Bool(found), err)
	})
	wrapBuffer = wrapper{"flags", 1, 1, true, func(t *Thread, owner *Type, self Value, args []Value, _ *Tuple) (Value, error) {
		flags, err := t.ToInt(args[0])
		if err != nil {
			return Nil, err
		}
		if flags != int(int32(flags)) {
			return Nil, t.Errorf(OverflowError, "buffer flags out of range")
		}
		return t.Hooks.Lend(t, &owner.Slots, self, flags)
	}}
	wrapGetAttr = fixed("name", 1, func(t *Thread, s *Slots, self Value, args Args) (Value, error) {
		name, err := t.AttributeName(args[0])
		if err != nil {
			return Nil, err
		}
		return s.GetAttr(t, self, name)
	})
	wrapGet = wrapper{"instance, owner=None", 1, 2, true, func(t *Thread, owner *Type, self Value, args []Value, _ *Tuple) (Value, error) {
		instance, class := args[0], Args(args).Opt(1)
		switch {
		case instance.IsNone() && class.IsNilOrNone():
			return Nil, t.Errorf(TypeError, "__get__(None, None) is invalid")
		case instance.IsNone():
			instance = Nil
		case class.IsNone():
			class = Nil
		}
		return owner.Slots.Get(t, self, instance, class)
	}}
	wrapCall = wrapper{maxArgs: -1, call: func(t *Thread, owner *Type, self Value, args []Value, keywords *Tuple) (Value, error) {
		return owner.Slots.Call(t, self, args, keywords)
	}}
	wrapInit = wrapper{maxArgs: -1, call: func(t *Thread, owner *Type, self Value, args []Value, keywords *Tuple) (Value, error) {
		return OrError(None, owner.Slots.Init(t, self, args, keywords))
	}}
)
