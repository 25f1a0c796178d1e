package vm

import "obtype/runtime/object"

// startFunction enters a function with the first n of three arguments.
func startFunction(t *thread, function *object.Function, caller uint8, n int, a, b, c value) (*instr, error) {
	if p, f := spareFrame(t, function); f != nil && p.simpleArgs == n {
		setFirst(f, n, a, b, c)
		return p.push(t, function, caller), nil
	}
	return bindFew(t, function, caller, n, a, b, c)
}

func setFirst(f *frame, n int, a, b, c value) {
	first := (*[3]value)(registersOf(f).first)
	if n > 0 {
		if first[0] = a; n > 1 {
			if first[1] = b; n > 2 {
				first[2] = c
			}
		}
	}
}

func bindFew(t *thread, function *object.Function, caller uint8, n int, a, b, c value) (*instr, error) {
	args := t.Reserve(3)
	args[0], args[1], args[2] = a, b, c
	inner, err := bindNamed(t, function, args[:n], nil)
	if t.Release(len(args)); err != nil {
		return nil, err
	}
	return start(t, inner, caller)
}

// callFunction is the Call slot of functions.
func callFunction(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
	f, err := bind(t, self.Function(), args, keywords)
	if err != nil {
		return object.Nil, err
	}
	return runFrame(t, f)
}

func callWithFew(t *thread, function *object.Function, n int, a, b, c value) (result value, err error) {
	if err = t.Enter(""); err != nil {
		return object.Nil, err
	}
	var entry *instr
	if p, f := spareFrame(t, function); f != nil && p.simpleArgs == n {
		setFirst(f, n, a, b, c)
		f.Watches, entry = t.Watches, p.push(t, function, toGo)
	} else {
		entry, err = bindFew(t, function, toGo, n, a, b, c)
	}
	if err == nil {
		result, err = run(t, entry, nil)
	}
	t.Leave()
	return result, err
}
