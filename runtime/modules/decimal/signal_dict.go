package decimal

import (
	"fmt"
	"strings"

	"obtype/runtime/numeric/decimals"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// signalDict is a context's flags or traps, as a mapping from each signal to a bool.
type signalDict struct {
	object.Header
	// set points into a context, and is nil in one that a program has made.
	set *decimals.Conditions `ref:"-"`
}

func (s *state) makeSignalDict(t *object.Thread) error {
	mapping, err := t.ImportFrom("collections.abc", "MutableMapping")
	if err != nil {
		return err
	}
	class, err := t.Call(t.Type(object.TypeType).Value(), t.Str("SignalDict"), t.Tuple(t.Type(signalsType).Value(), mapping), t.NewDict().Value())
	if err == nil {
		s.signalDict = class.AsType()
	}
	return err
}

func (s *state) newSignalDict(t *object.Thread, set *decimals.Conditions) object.Value {
	d := object.New[signalDict](t, s.signalDict)
	d.set = set
	return d.Value()
}

func setOf(t *object.Thread, self object.Value) (*decimals.Conditions, error) {
	if set := object.As[signalDict](self).set; set != nil {
		return set, nil
	}
	return nil, t.Errorf(object.ValueError, "invalid signal dict")
}

func defineSignalDict(b *object.Builder) {
	s := object.State[state](b.T)
	b.Slots.New, b.Slots.GetAttr = object.NewEmpty[signalDict], object.GenericGetAttr
	b.Slots.Init = func(_ *object.Thread, self object.Value, _ []object.Value, _ *object.Tuple) error {
		object.As[signalDict](self).set = nil
		return nil
	}
	b.Slots.Repr, b.Slots.Compare, b.Slots.SetItem = signalDictRepr, s.compareSignals, s.setSignal
	b.Slots.Len = func(t *object.Thread, self object.Value) (int, error) {
		_, err := setOf(t, self)
		return signalCount, err
	}
	b.Slots.Iter = func(t *object.Thread, self object.Value) (object.Value, error) {
		if _, err := setOf(t, self); err != nil {
			return object.Nil, err
		}
		return t.Iter(t.Tuple(s.signalsIn(^decimals.Conditions(0))...))
	}
	b.Slots.GetItem = func(t *object.Thread, self, signal object.Value) (object.Value, error) {
		set, err := setOf(t, self)
		if err != nil {
			return object.Nil, err
		}
		bits, err := s.bitsOf(t, signal)
		return container.BoolOr(*set&bits != 0, err)
	}
	b.Method("copy($self, /)", "Return a plain dict with the same items.", container.Nullary(s.copySignals))
}

func signalDictRepr(t *object.Thread, self object.Value) (object.Value, error) {
	set, err := setOf(t, self)
	if err != nil {
		return object.Nil, err
	}
	var items [signalCount]string
	for at := range items {
		items[at] = fmt.Sprintf("<class 'decimal.%s'>:%s", conditions[at].name, t.ReprOr(object.Bool(*set&signalBits(at) != 0)))
	}
	return t.Str("{" + strings.Join(items[:], ", ") + "}"), nil
}

func (s *state) setSignal(t *object.Thread, self, signal, value object.Value) error {
	set, err := setOf(t, self)
	if err != nil {
		return err
	} else if value.IsNil() {
		return t.Errorf(object.ValueError, "signal keys cannot be deleted")
	}
	bits, err := s.bitsOf(t, signal)
	if err != nil {
		return err
	}
	isOn, err := t.Truth(value)
	if isOn {
		*set |= bits
	} else if err == nil {
		*set &^= bits
	}
	return err
}

func (s *state) copySignals(t *object.Thread, self object.Value) (object.Value, error) {
	set, err := setOf(t, self)
	plain := t.NewDict()
	for at := 0; at < signalCount && err == nil; at++ {
		err = plain.Set(t, s.classes[at].Value(), object.Bool(*set&signalBits(at) != 0))
	}
	return object.OrError(plain.Value(), err)
}

func (s *state) compareSignals(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	set, err := setOf(t, self)
	if err != nil || !op.IsEquality() || t.TypeOf(other) != s.signalDict && other.Kind() != object.KindDict {
		return object.OrError(object.NotImplemented, err)
	}
	others, err := s.readSignalDict(t, other)
	if t.Matches(err, object.KeyError) {
		return object.NotImplemented, nil
	}
	return container.BoolOr((*set == others) == (op == object.Eq), err)
}

// readSignalDict takes a context's flags or traps, or a dict with every signal.
func (s *state) readSignalDict(t *object.Thread, v object.Value) (set decimals.Conditions, _ error) {
	if t.TypeOf(v) == s.signalDict {
		own, err := setOf(t, v)
		if err != nil {
			return 0, err
		}
		return *own, nil
	} else if v.Kind() != object.KindDict {
		return 0, t.Errorf(object.TypeError, "argument must be a signal dict")
	}
	for at := range signalCount {
		value, err := v.Dict().Get(t, s.classes[at].Value())
		if err != nil {
			return 0, err
		} else if value.IsNil() || v.Dict().Len() != signalCount {
			return 0, t.Errorf(object.KeyError, "invalid signal dict")
		}
		if isOn, err := t.Truth(value); err != nil {
			return 0, err
		} else if isOn {
			set |= signalBits(at)
		}
	}
	return set, nil
}

// readSignals takes a list of signals too.
func (s *state) readSignals(t *object.Thread, v object.Value) (set decimals.Conditions, _ error) {
	if v.Kind() != object.KindList {
		return s.readSignalDict(t, v)
	}
	for _, signal := range v.List().Items {
		bits, err := s.bitsOf(t, signal)
		if err != nil {
			return 0, err
		}
		set |= bits
	}
	return set, nil
}
