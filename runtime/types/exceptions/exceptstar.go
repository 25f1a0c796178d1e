package exceptions

import "obtype/runtime/object"

// MatchGroup is the test of an "except*" clause. It divides exc, which may be
// nil, into what the clause handles and what it leaves; either may be None.
func MatchGroup(t *object.Thread, exc *object.Exception, pattern object.Value) (match, rest object.Value, err error) {
	classes, ok := classesIn(pattern)
	if !ok {
		return match, rest, t.Errorf(object.TypeError, "catching classes that do not inherit from BaseException is not allowed")
	}
	for _, class := range classes {
		if class.AsType().IsSubtype(t.Type(object.BaseExceptionGroup)) {
			return match, rest, t.Errorf(object.TypeError, "catching ExceptionGroup with except* is not allowed. Use except instead.")
		}
	}
	if exc == nil {
		return object.None, object.None, nil
	}
	switch isGroup, matches := Members(t, exc) != nil, isOneOf(exc, classes); {
	case matches && isGroup:
		return exc.Value(), object.None, nil
	case matches:
		match, err = anonymousGroup(t, t.Tuple(exc.Value()))
		if err == nil && t.Frame != nil {
			here := object.Make[object.Traceback](t, object.TracebackType)
			here.Frame, here.Offset = object.As[object.Frame](t.Frame.Keep()), t.Frame.Offset()
			match.Exception().Traceback = here
		}
		return match, object.None, err
	case !isGroup:
		return object.None, exc.Value(), nil
	}
	pair, err := t.CallMethod(exc.Value(), "split", pattern)
	switch {
	case err != nil:
		return match, rest, err
	case pair.Exact() != object.KindTuple:
		return match, rest, t.Errorf(object.TypeError, "%s.split must return a tuple, not %s", exc.Type().Name, t.TypeName(pair))
	case pair.Tuple().Len() < 2:
		return match, rest, t.Errorf(object.TypeError, "%s.split must return a 2-tuple, got tuple of size %d", exc.Type().Name, pair.Tuple().Len())
	}
	for _, part := range pair.Tuple().Items[:2] {
		if !part.IsNone() && part.Kind() != object.KindException {
			return match, rest, t.Errorf(object.TypeError, "%s.split must return exceptions or None, not %s", exc.Type().Name, t.TypeName(part))
		}
	}
	return pair.Tuple().Items[0], pair.Tuple().Items[1], nil
}

func anonymousGroup(t *object.Thread, members object.Value) (object.Value, error) {
	return t.Call(t.Type(object.BaseExceptionGroup).Value(), t.Str(""), members)
}

// PrepareReraise returns what a "try ... except*" statement raises at its end,
// or None. raised holds what each clause raised and what none handled, or None.
func PrepareReraise(t *object.Thread, original object.Value, raised *object.List) (object.Value, error) {
	if len(raised.Items) == 0 {
		return object.None, nil
	}
	caught := original.Exception()
	if Members(t, caught) == nil {
		return raised.Items[0], nil // only one clause can have run
	}
	// Parts of the original go back into its structure; new exceptions stand beside it.
	var fresh []object.Value
	reraised := map[*object.Exception]bool{}
	for _, item := range raised.Items {
		if item.IsNone() {
			continue
		}
		if e := item.Exception(); e.Traceback == caught.Traceback && e.Cause == caught.Cause && e.Context == caught.Context {
			collectLeaves(t, e, reraised)
		} else {
			fresh = append(fresh, item)
		}
	}
	kept, _, err := split(t, caught, func(e *object.Exception) (bool, error) { return reraised[e], nil }, false)
	if err != nil {
		return object.Nil, err
	}
	if kept != nil {
		fresh = append(fresh, kept.Value())
	}
	if len(fresh) > 1 {
		return anonymousGroup(t, t.NewList(fresh).Value())
	}
	return object.Args(fresh).Opt(0).Or(object.None), nil
}

func collectLeaves(t *object.Thread, root *object.Exception, leaves map[*object.Exception]bool) {
	for pending := []object.Value{root.Value()}; len(pending) > 0; {
		e := pending[len(pending)-1].Exception()
		members := Members(t, e)
		if pending = append(pending[:len(pending)-1], members...); members == nil {
			leaves[e] = true
		}
	}
}
