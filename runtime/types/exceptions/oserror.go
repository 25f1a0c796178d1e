package exceptions

import (
	"errors"

	"obtype/runtime/errno"
	"obtype/runtime/object"
)

// The slots of OSError.
const (
	osErrno = iota
	osStrerror
	osFilename
	osFilename2
	osWritten
)

// subclassByErrno says which class OSError(errno, ...) really makes.
var subclassByErrno = [...]struct {
	name  string
	class *object.Spec
}{
	{"ENOENT", object.FileNotFoundError}, {"EEXIST", object.FileExistsError},
	{"EAGAIN", object.BlockingIOError}, {"EALREADY", object.BlockingIOError},
	{"EINPROGRESS", object.BlockingIOError}, {"EWOULDBLOCK", object.BlockingIOError},
	{"EPIPE", object.BrokenPipeError}, {"ESHUTDOWN", object.BrokenPipeError},
	{"ECHILD", object.ChildProcessError}, {"ECONNABORTED", object.ConnectionAbortedError},
	{"ECONNREFUSED", object.ConnectionRefusedError}, {"ECONNRESET", object.ConnectionResetError},
	{"EISDIR", object.IsADirectoryError}, {"ENOTDIR", object.NotADirectoryError},
	{"EINTR", object.InterruptedError}, {"EACCES", object.PermissionError}, {"EPERM", object.PermissionError},
	{"ESRCH", object.ProcessLookupError}, {"ETIMEDOUT", object.TimeoutError},
}

// FromOS raises the OSError for a Go error, with up to two file names.
// It returns nil and Python exceptions as they are.
func FromOS(t *object.Thread, err error, filenames ...object.Value) error {
	var raised *object.Exception
	switch {
	case err == nil:
		return nil
	case errors.As(err, &raised):
		return raised
	}
	if number := errno.Of(err); number != 0 {
		return FromErrno(t, number, filenames...)
	}
	return t.Errorf(object.OSError, "%v", err)
}

// FromErrno raises the OSError for an error number, with up to two file names.
func FromErrno(t *object.Thread, number int, filenames ...object.Value) error {
	args := []object.Value{t.Int(number), t.Str(errno.Text(number))}
	if len(filenames) > 0 && !filenames[0].IsNil() {
		args = append(args, filenames[0])
		if len(filenames) > 1 {
			args = append(args, t.Int(0), filenames[1])
		}
	}
	return t.RaiseType(t.Type(object.OSError), args...)
}

func defineOSError(b *object.Builder) {
	b.Field("errno", "The C library's number for the error.")
	b.Field("strerror", "The C library's description of the error.")
	b.Field("filename", "The path that the operation was given.")
	b.Field("filename2", "The second path that the operation was given.")
	b.HiddenField()
	b.GetSet("characters_written", "", getWritten, setWritten)
	b.Slots.New, b.Slots.Init, b.Slots.Str = newOSError, initOSError, osErrorStr
	b.Method("__reduce__($self, /)", "Return what pickle needs to make the exception again.", osErrorReduce)
}

// leavesArgumentsToInit holds for a subclass that overrides __init__ but not
// __new__, and so may take arguments that mean something else.
func leavesArgumentsToInit(class *object.Type) bool {
	return class.SlotIsDynamic(object.SlotInit) && !class.SlotIsDynamic(object.SlotNew)
}

func hasErrno(args []object.Value) bool { return len(args) >= 2 && len(args) <= 5 }

func newOSError(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if leavesArgumentsToInit(class) {
		return newException(t, class, nil, nil)
	}
	if err := t.CheckNoKeywords(class.Name, keywords); err != nil {
		return object.Nil, err
	}
	if class.Spec() == object.OSError && hasErrno(args) && args[0].Kind() == object.KindInt {
		number, _ := args[0].Small()
		for _, row := range subclassByErrno {
			if number != 0 && errno.Named(row.name) == number {
				class = t.Type(row.class)
				break
			}
		}
	}
	self := object.New[object.Exception](t, class).Value()
	return self, fillOSError(t, self, args)
}

func initOSError(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	class := t.TypeOf(self)
	if !leavesArgumentsToInit(class) {
		return nil
	}
	if err := t.CheckNoKeywords(class.Name, keywords); err != nil {
		return err
	}
	return fillOSError(t, self, args)
}

func fillOSError(t *object.Thread, self object.Value, args object.Args) error {
	if hasErrno(args) {
		*field(self, osErrno), *field(self, osStrerror) = args[0], args[1]
		switch third := args.Opt(2); {
		case third.IsNilOrNone():
		case t.TypeOf(self).Spec() == object.BlockingIOError && (t.HasIndex(third) || third.Kind() == object.KindFloat):
			if err := setWritten(t, self, third); err != nil {
				return err
			}
		default:
			*field(self, osFilename) = third
			if second := args.Opt(4); !second.IsNilOrNone() {
				*field(self, osFilename2) = second
			}
			args = args[:2]
		}
	}
	self.Exception().Args = t.NewTuple(args...)
	return nil
}

func osErrorStr(t *object.Thread, self object.Value) (object.Value, error) {
	number, description := *field(self, osErrno), *field(self, osStrerror)
	file, second := *field(self, osFilename), *field(self, osFilename2)
	if file.IsNil() && (number.IsNil() || description.IsNil()) {
		return baseStr(t, self)
	}
	parts, err := texts(t, number, description)
	switch {
	case err != nil:
		return object.Nil, err
	case file.IsNil():
		return t.Sprintf("[Errno %s] %s", parts[0], parts[1])
	case second.IsNil():
		return t.Sprintf("[Errno %s] %s: %s", parts[0], parts[1], file)
	}
	return t.Sprintf("[Errno %s] %s: %s -> %s", parts[0], parts[1], file, second)
}

func osErrorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	args := argsOf(t, self)
	if file := *field(self, osFilename); args.Len() == 2 && !file.IsNil() {
		all := []object.Value{args.Items[0], args.Items[1], file}
		if second := *field(self, osFilename2); !second.IsNil() {
			all = append(all, object.None, second)
		}
		args = t.NewTuple(all...)
	}
	return reduction(t, self, args, stateOf(t, self)), nil
}

func getWritten(t *object.Thread, self object.Value) (object.Value, error) {
	if written := *field(self, osWritten); !written.IsNil() && written.Int() != -1 {
		return written, nil
	}
	return object.Nil, t.Errorf(object.AttributeError, "characters_written")
}

func setWritten(t *object.Thread, self, value object.Value) error {
	if value.IsNil() {
		_, err := getWritten(t, self)
		*field(self, osWritten) = object.Nil
		return err
	}
	n, err := t.ToIndex(value, object.ValueError)
	if err == nil {
		*field(self, osWritten) = t.Int(n)
	}
	return err
}
