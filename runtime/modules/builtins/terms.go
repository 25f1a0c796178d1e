package builtins

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/vm"
)

// terms reads an iterator with step, or without one a list or a tuple.
type terms struct {
	of   object.Value
	step object.UnaryFunc
	at   int
}

func termsOf(t *object.Thread, iterable object.Value) (terms, error) {
	if container.IsListOrTuple(t, iterable) {
		return terms{of: iterable}, nil
	}
	iterator, err := t.Iter(iterable)
	if err != nil {
		return terms{}, err
	}
	return terms{of: iterator, step: t.Stepper(iterator)}, nil
}

func (s *terms) next(t *object.Thread) (item object.Value, err error) {
	if s.step != nil {
		return t.Step(s.step, s.of)
	}
	s.at++
	return object.Args(s.of.Tuple().Items).Opt(s.at - 1), nil
}

// nextNotTaken is next, but may first offer items to take.
func (s *terms) nextNotTaken(t *object.Thread, take func(object.Value) bool) (object.Value, error) {
	if s.of.IsExactly(object.KindGenerator) && t.Observer() == nil {
		return t.Step(func(t *object.Thread, generator object.Value) (object.Value, error) {
			return vm.NextNotTaken(t, generator, take)
		}, s.of)
	}
	return s.next(t)
}

// ahead returns the items that can be had without next.
func (s *terms) ahead() []object.Value {
	if s.step != nil || s.at > s.of.Tuple().Len() {
		return nil
	}
	return s.of.Tuple().Items[s.at:]
}
