package py2

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

var comparisonNames = [...]string{"__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"}

func defineInstanceProtocols(b *builder) {
	s := b.Slots
	s.Repr, s.Str = asBytes(instanceRepr), asBytes(instanceStr)
	s.Hash, s.Call, s.Bool, s.Len = instanceHash, instanceCall, instanceTruth, instanceLen
	s.Iter, s.Contains, s.IsSequence = instanceIter, instanceContains, true
	s.Compare = func(t *thread, self, other value, op object.CompareOp) (value, error) {
		result, err := offer(t, self, comparisonNames[op], other)
		if result.IsNotImplemented() && isInstance(other) {
			return offer(t, other, comparisonNames[op.Reflected()], self)
		}
		return result, err
	}
	s.Next = func(t *thread, self value) (value, error) {
		method, _ := special(t, self, "next")
		if method.IsNil() {
			return typeError(t, "instance has no next() method")
		}
		return t.Call(method)
	}
	s.GetItem = func(t *thread, self, key value) (value, error) { return t.CallMethod(self, "__getitem__", key) }
	s.SetItem = func(t *thread, self, key, v value) (err error) {
		if v.IsNil() {
			_, err = t.CallMethod(self, "__delitem__", key)
		} else {
			_, err = t.CallMethod(self, "__setitem__", key, v)
		}
		return err
	}
	for verb, parameters := range map[string]string{"get": "", "set": " value,", "del": ""} {
		b.Method("__"+verb+"slice__($self, i, j,"+parameters+" /)", "Serve self[i:j].", func(t *thread, self value, args arguments) (value, error) {
			if result, err := trySpecial(t, self, "__"+verb+"slice__", args...); !result.IsNil() || err != nil {
				return result, err
			}
			slice := t.NewSlice(args[0], args[1], object.None).Value()
			return t.CallMethod(self, "__"+verb+"item__", append([]value{slice}, args[2:]...)...)
		})
	}
}

func instanceRepr(t *thread, self value) (value, error) {
	if result, err := trySpecial(t, self, "__repr__"); !result.IsNil() || err != nil {
		return result, err
	}
	class := ClassOf(t, self)
	return t.Sprintf("<%s.%s instance at %#x>", moduleOfClassic(class), class.Name, self.ID())
}

func instanceStr(t *thread, self value) (value, error) {
	if result, err := trySpecial(t, self, "__str__"); !result.IsNil() || err != nil {
		return result, err
	}
	return instanceRepr(t, self)
}

func instanceHash(t *thread, self value) (int64, error) {
	result, err := trySpecial(t, self, "__hash__")
	switch {
	case err != nil:
		return 0, err
	case result.Kind() == object.KindInt:
		return innerHash(t, hashInteger(result)), nil
	case !result.IsNil():
		return 0, t.Errorf(object.TypeError, "__hash__() should return an int")
	}
	for _, name := range [...]string{"__eq__", "__cmp__"} {
		if method, err := special(t, self, name); err != nil {
			return 0, err
		} else if !method.IsNil() {
			return 0, t.Errorf(object.TypeError, "unhashable instance")
		}
	}
	return object.HashIdentity(self), nil
}

func instanceCall(t *thread, self value, args []value, keywords *object.Tuple) (value, error) {
	method, err := special(t, self, "__call__")
	if err != nil {
		return fail(err)
	} else if method.IsNil() {
		return fail(t.Errorf(object.AttributeError, "%s instance has no __call__ method", ClassOf(t, self).Name))
	}
	return t.CallKw(method, args, keywords)
}

// count vets the result of __len__ or __nonzero__.
func count(t *thread, result value, method string) (int, error) {
	if result.Kind() != object.KindInt || isLong(result) && method == "__nonzero__" {
		return 0, t.Errorf(object.TypeError, "%s should return an int", method)
	}
	n, _ := result.Small()
	if n < 0 {
		return 0, t.Errorf(object.ValueError, "%s should return >= 0", method)
	}
	return n, nil
}

func instanceTruth(t *thread, self value) (bool, error) {
	result, err := trySpecial(t, self, "__nonzero__")
	if result.IsNil() && err == nil {
		result, err = trySpecial(t, self, "__len__")
	}
	if result.IsNil() {
		return err == nil, err
	}
	n, err := count(t, result, "__nonzero__")
	return n > 0, err
}

func instanceLen(t *thread, self value) (int, error) {
	result, err := t.CallMethod(self, "__len__")
	if err != nil {
		return 0, err
	}
	return count(t, result, "__len__()")
}

func instanceIter(t *thread, self value) (value, error) {
	iterator, err := trySpecial(t, self, "__iter__")
	if !iterator.IsNil() && !t.IsIterator(iterator) {
		return typeError(t, "__iter__ returned non-iterator of type '%s'", t.TypeName(iterator))
	} else if !iterator.IsNil() || err != nil {
		return iterator, err
	}
	if method, err := special(t, self, "__getitem__"); err != nil {
		return fail(err)
	} else if method.IsNil() {
		return typeError(t, "iteration over non-sequence")
	}
	_ = isSequence(t, self) // 2.7 asks twice, as a __getattr__ can see
	walker := object.Make[object.IndexIterator](t, object.IndexIteratorType)
	walker.Sequence = self
	return walker.Value(), nil
}

func instanceContains(t *thread, self, item value) (bool, error) {
	if result, err := trySpecial(t, self, "__contains__", item); err != nil {
		return false, err
	} else if !result.IsNil() {
		return t.Truth(result)
	}
	iterator, err := t.Iter(self)
	if err != nil {
		return false, t.Errorf(object.TypeError, "argument of type 'instance' is not iterable")
	}
	for {
		candidate, err := t.Next(iterator)
		if candidate.IsNil() {
			return false, err
		}
		if found, err := t.Equal(item, candidate); found || err != nil {
			return found, err
		}
	}
}

// lengthHint tolerates the AttributeError of a classic instance without __len__.
func lengthHint(t *thread, v value, fallback int) (int, error) {
	tolerated := func(err error) bool { return t.Matches(err, object.TypeError) || t.Matches(err, object.AttributeError) }
	if length := t.TypeOf(v).Slots.Len; length != nil {
		if n, err := length(t, v); !tolerated(err) {
			return n, err
		}
	}
	hint, err := t.CallSpecial(v, t.Name(object.NameLengthHint))
	if err != nil && !tolerated(err) {
		return 0, err
	} else if hint.Kind() != object.KindInt {
		return fallback, nil
	}
	n, err := container.IntOr(t, hint, fallback)
	return max(n, 0), err
}

// hasSpecial is hasattr, for a classic instance.
func hasSpecial(t *thread, v value, name string) bool {
	method, _ := special(t, v, name)
	return !method.IsNil()
}

func isSequence(t *thread, v value) bool {
	return t.IsSequence(v) && (!isInstance(v) || hasSpecial(t, v, "__getitem__"))
}

// isMapping takes whatever can be subscripted, but has no __getslice__.
func isMapping(t *thread, v value) bool {
	if isInstance(v) {
		return hasSpecial(t, v, "__getitem__")
	}
	return t.IsMapping(v) && t.Lookup(t.TypeOf(v), t.Intern("__getslice__")).IsNil()
}

func takesCalls(t *thread, v value) bool {
	return !isInstance(v) || hasSpecial(t, v, "__call__")
}
