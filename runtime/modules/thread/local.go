package thread

import (
	"slices"
	"weak"

	"obtype/runtime/object"
)

// A local has one instance dict for each thread that uses it.
type local struct {
	object.Header
	dicts    *object.Dict // by the identifier of the thread
	args     *object.Tuple
	keywords *object.Tuple
}

type weakLocal struct{ weak.Pointer[local] }

var localType = object.Declare[local]("_thread._local", nil)

func init() {
	localType.Define(func(b *object.Builder) {
		b.Doc("An object whose attributes are different in each thread.")
		b.Slots.New, b.Slots.GetAttr, b.Slots.SetAttr = newLocal, getLocal, setLocal
	})
}

func newLocal(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if len(args) > 0 && !class.SlotIsDynamic(object.SlotInit) {
		return object.Nil, t.Errorf(object.TypeError, "Initialization arguments are not supported")
	}
	l := object.New[local](t, class)
	l.dicts, l.args, l.keywords = t.NewDict(), t.NewTuple(args...), keywords
	_, err := l.enter(t)
	return l.Value(), err
}

func (l *local) enter(t *object.Thread) (*object.Dict, error) {
	last := object.ThreadState[farewell](t)
	if len(last.locals) == cap(last.locals) {
		last.locals = slices.DeleteFunc(last.locals, func(w weakLocal) bool { return w.Value() == nil })
		last.locals = slices.Grow(last.locals, len(last.locals))
	}
	last.locals = append(last.locals, weakLocal{weak.Make(l)})
	own := t.NewDict()
	return own, l.dicts.Set(t, t.Int(t.Ident()), own.Value())
}

func (w weakLocal) leave(t *object.Thread) {
	if l := w.Value(); l != nil {
		_, _ = l.dicts.Delete(t, t.Int(t.Ident())) // ints always hash
	}
}

// dict returns the running thread's attributes, calling __init__ the first time.
func (l *local) dict(t *object.Thread) (*object.Dict, error) {
	if own, err := l.dicts.Get(t, t.Int(t.Ident())); err != nil || !own.IsNil() {
		return own.Dict(), err
	}
	own, err := l.enter(t)
	if class := l.Type(); err == nil && class.SlotIsDynamic(object.SlotInit) {
		if err = class.Slots.Init(t, l.Value(), l.args.Items, l.keywords); err != nil {
			weakLocal{weak.Make(l)}.leave(t)
		}
	}
	return own, err
}

func isDataDescriptor(t *object.Thread, found object.Value) bool {
	return !found.IsNil() && t.TypeOf(found).Slots.Set != nil
}

func getLocal(t *object.Thread, self object.Value, name *object.Str) (object.Value, error) {
	own, err := object.As[local](self).dict(t)
	if err != nil {
		return object.Nil, err
	} else if name.S == "__dict__" {
		return own.Value(), nil
	}
	found := t.Lookup(t.TypeOf(self), name)
	if value := own.GetStr(name); !value.IsNil() && !isDataDescriptor(t, found) {
		return value, nil
	} else if found.IsNil() {
		return object.Nil, t.Errorf(object.AttributeError, "'%s' object has no attribute '%s'", t.TypeName(self), name.S)
	}
	return t.Bind(found, self)
}

func setLocal(t *object.Thread, self object.Value, name *object.Str, value object.Value) error {
	own, err := object.As[local](self).dict(t)
	switch found := t.Lookup(t.TypeOf(self), name); {
	case err != nil:
		return err
	case name.S == "__dict__":
		return t.Errorf(object.AttributeError, "'%s' object attribute '__dict__' is read-only", t.TypeName(self))
	case isDataDescriptor(t, found):
		return t.TypeOf(found).Slots.Set(t, found, self, value)
	case !value.IsNil():
		own.SetStr(name, value)
	case own.DeleteStr(name).IsNil():
		return t.Errorf(object.AttributeError, "'%s' object has no attribute '%s'", t.TypeName(self), name.S)
	}
	return nil
}
