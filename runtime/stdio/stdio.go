// Package stdio lets Go code use whatever a program has bound to sys.stdout and its fellows.
package stdio

import (
	"obtype/runtime/modules/pyio"
	"obtype/runtime/object"
)

// The names of the streams in sys.
var (
	In  = object.NewName("stdin")
	Out = object.NewName("stdout")
	Err = object.NewName("stderr")
)

// Stream returns one of the streams, which may be None; Nil if the program deleted it.
func Stream(t *object.Thread, name object.Name) object.Value { return t.Sys.GetStr(t.Name(name)) }

// Write is file.write(text).
func Write(t *object.Thread, file object.Value, text *object.Str) error {
	return pyio.Write(t, file, text)
}

// Flush flushes one of the streams, if it is there and open.
func Flush(t *object.Thread, name object.Name) error {
	file := Stream(t, name)
	if file.IsNilOrNone() {
		return nil
	}
	if closed, err := t.GetAttrString(file, "closed"); err == nil && closed.IsTrue() {
		return nil
	}
	_, err := t.CallMethod(file, "flush")
	return err
}

// Complain writes to sys.stderr. If that fails there is nobody left to tell.
func Complain(t *object.Thread, text string) {
	if file := Stream(t, Err); !file.IsNilOrNone() && Write(t, file, t.NewStr(text)) == nil {
		_ = Flush(t, Err)
	}
}
