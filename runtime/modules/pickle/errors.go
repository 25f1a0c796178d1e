package pickle

import (
	"fmt"

	"obtype/runtime/object"
)

// errorClass names one of the module's exceptions.
type errorClass int

const (
	pickleError errorClass = iota
	picklingError
	unpicklingError
)

type errorClasses struct{ types [3]*object.Type }

func defineErrors(m *object.ModuleBuilder) (err error) {
	t, base := m.T, m.T.Type(object.ExceptionType)
	types := &object.State[errorClasses](t).types
	for i, name := range [...]string{"PickleError", "PicklingError", "UnpicklingError"} {
		if types[i] == nil {
			namespace := t.NewDict()
			namespace.SetStr(t.Name(object.NameModule), t.Str("_pickle"))
			if types[i], err = t.NewClass(name, []*object.Type{base}, namespace); err != nil {
				return err
			}
		}
		m.Set(name, types[i].Value())
		base = types[pickleError]
	}
	return nil
}

func (c errorClass) errorf(t *object.Thread, format string, args ...any) error {
	return t.RaiseType(object.State[errorClasses](t).types[c], t.Str(fmt.Sprintf(format, args...)))
}

func (c errorClass) matches(t *object.Thread, err error) bool {
	return err.(*object.Exception).Type().IsSubtype(object.State[errorClasses](t).types[c])
}
