package object

import (
	"fmt"
	"strings"
	"unsafe"
)

// Exception is an instance of BaseException, and the only error that the runtime returns.
type Exception struct {
	Header
	Args            *Tuple
	Traceback       *Traceback
	Cause, Context  *Exception
	SuppressContext bool
	// Unseen says that the runtime raised this and that no program has got hold of it yet.
	// Meanwhile its traceback does not keep its frame.
	Unseen bool
	// Why is the event that ended in this exception, if a view can explain it.
	Why Event `ref:"-"`
}

// Error describes the exception without running Python code.
func (e *Exception) Error() string {
	if e.Args.Len() > 0 && e.Args.Items[0].Kind() == KindStr {
		return e.Type().Name + ": " + e.Args.Items[0].Str().S
	}
	return e.Type().Name
}

// Errorf raises a built-in exception with a message.
func (t *Thread) Errorf(class *Spec, format string, args ...any) error {
	if len(args) == 0 && !strings.Contains(format, "%") {
		return t.Raise(class, t.Str(format))
	}
	return t.Raise(class, t.Str(fmt.Sprintf(format, args...)))
}

// Raise raises a built-in exception with arguments.
func (t *Thread) Raise(class *Spec, args ...Value) error {
	if reword := t.Dialect.Reword; reword != nil && len(args) == 1 && args[0].Exact() == KindStr && class != KeyError {
		var message string
		class, message = reword(t, class, args[0].Str().S)
		args = []Value{t.Str(message)}
	}
	typ := t.Type(class)
	if typ.SlotOwner(SlotNew) != BaseException && (class == OSError || len(args) > 1) {
		return t.RaiseType(typ, args...)
	}
	e := t.MakeException(typ, args)
	e.Unseen = class == KeyError || class == IndexError || class == AttributeError || class == StopIteration
	if typ.SlotOwner(SlotInit) != BaseException && typ.Slots.Init != nil && len(args) > 0 {
		if err := typ.Slots.Init(t, e.Value(), e.Args.Items, nil); err != nil {
			return err
		}
	}
	return t.Throw(e)
}

// MakeException is BaseException.__new__. The usual exception shares one allocation with its arguments and attributes.
func (t *Thread) MakeException(class *Type, args []Value) *Exception {
	if class.wantedCapacity > class.root.capacity {
		class.growRoot()
	}
	type withArgument struct {
		Exception
		args inlineTuple[[1]Value]
	}
	var block *withArgument
	switch room := class.root.capacity; {
	case len(args) > 1 || room > 4 || class.native.size != unsafe.Sizeof(Exception{}) || class.Slots.Finalize != nil:
		e := New[Exception](t, class)
		e.Args = t.NewTuple(args...)
		return e
	case room == 0:
		block = new(withArgument)
	default:
		larger := new(struct {
			withArgument
			attributes [4]Value
		})
		block, larger.values = &larger.withArgument, &larger.attributes[0]
	}
	block.Warm()
	if block.shape, block.Args = class.root, t.emptyTuple; len(args) == 1 {
		block.Args, block.args.shape, block.args.Items, block.args.items[0] = &block.args.Tuple, t.exact[KindTuple], block.args.items[:], args[0]
	}
	return &block.Exception
}

// RaiseType calls any exception class and raises the result.
func (t *Thread) RaiseType(class *Type, args ...Value) error {
	e, err := t.NewException(class, args...)
	if err != nil {
		return err
	}
	return t.Throw(e)
}

// NewException calls an exception class.
func (t *Thread) NewException(class *Type, args ...Value) (*Exception, error) {
	return t.callException(class, args, t.TypeName)
}

// ExceptionFrom makes one exception of a class and a detail: nothing, an instance, a tuple of arguments or a single one.
func (t *Thread) ExceptionFrom(class *Type, detail Value) (*Exception, error) {
	switch {
	case detail.IsNilOrNone():
		return t.NewException(class)
	case t.TypeOf(detail).IsSubtype(class):
		return detail.Exception(), nil
	case detail.Kind() == KindTuple:
		return t.NewException(class, detail.Tuple().Items...)
	}
	return t.NewException(class, detail)
}

// NewRaised is NewException for the raise statement, which words its complaint a little differently.
func (t *Thread) NewRaised(class *Type) (*Exception, error) {
	return t.callException(class, nil, func(v Value) string { return t.ReprOr(t.TypeOf(v).Value()) })
}

func (t *Thread) callException(class *Type, args []Value, classOf func(Value) string) (*Exception, error) {
	v, err := t.Call(class.Value(), args...)
	if err != nil {
		return nil, err
	}
	if v.Kind() != KindException {
		return nil, t.Errorf(TypeError, "calling %s should have returned an instance of BaseException, not %s", t.ReprOr(class.Value()), classOf(v))
	}
	return v.Exception(), nil
}

// Throw raises e: the exception being handled becomes its context.
func (t *Thread) Throw(e *Exception) error {
	if handled := t.Handled(); handled != nil {
		e.Chain(handled)
	}
	return e
}

// Chain makes context e's __context__, without closing a loop.
func (e *Exception) Chain(context *Exception) {
	if context == e {
		return
	}
	// The slow pointer detects a loop that is there already.
	slow := context
	for link, step := context, 0; link.Context != nil; step++ {
		if link.Context == e {
			link.Context = nil
			break
		}
		if link = link.Context; link == slow {
			break
		}
		if step%2 == 1 {
			slow = slow.Context
		}
	}
	context.Expose()
	e.Context = context
}

// Expose makes e ready for a program to have.
func (e *Exception) Expose() {
	if e.Unseen && e.Traceback != nil {
		e.Traceback.Frame.Kept = true
	}
	e.Unseen = false
}

// Handled is sys.exception(), or nil.
func (t *Thread) Handled() *Exception {
	for level := t.Handling; level != nil; level = level.Outer {
		if level.Exception != nil {
			level.Exception.Expose()
			return level.Exception
		}
	}
	return nil
}

// Because makes cause the __cause__ of err, which it returns.
func Because(err, cause error) error {
	e := err.(*Exception)
	e.Cause, e.Context, e.SuppressContext = cause.(*Exception), cause.(*Exception), true
	return e
}

// Matches reports whether err is an instance of a built-in exception type. It accepts nil.
func (t *Thread) Matches(err error, class *Spec) bool {
	e, ok := err.(*Exception)
	return ok && e.Type().IsSubtype(t.Type(class))
}

// AddNote is err.add_note(note); it returns err, or the error that prevented it.
func (t *Thread) AddNote(err error, note string) error {
	if _, failure := t.CallMethod(err.(*Exception).Value(), "add_note", t.Str(note)); failure != nil {
		failure.(*Exception).Chain(err.(*Exception))
		return failure
	}
	return err
}

// IsExceptionClass reports whether v is BaseException or a subclass.
func IsExceptionClass(v Value) bool { return v.Kind() == KindType && v.AsType().kind == KindException }

// ArgumentError is the TypeError for an argument of the wrong type, as in
// ArgumentError("replace", "argument 1", "str", v).
func (t *Thread) ArgumentError(function, argument, wanted string, got Value) error {
	name := "None"
	if !got.IsNone() {
		name = t.TypeName(got)
	}
	return t.Errorf(TypeError, "%s() %s must be %s, not %s", function, argument, wanted, name)
}

// Unsupported refuses by name something that CPython has and obtype does not.
func (t *Thread) Unsupported(what string) error {
	return t.Errorf(NotImplementedError, "obtype does not support %s", what)
}
