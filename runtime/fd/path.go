// Package fd is the portable layer under the os and io modules: paths, and
// files known by number. On Unix the numbers are the system's own.
//
// Errors are Go's; exceptions.FromOS turns them into OSError. A function that
// takes a thread may wait, letting other threads run, and may be interrupted.
package fd

import (
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/object"
)

// FSPath is os.fspath(v).
func FSPath(t *object.Thread, v object.Value) (object.Value, error) {
	if isPath(v) {
		return v, nil
	}
	method, err := t.LookupSpecial(v, t.Intern("__fspath__"))
	if err != nil {
		return object.Nil, err
	}
	if method.IsNilOrNone() {
		return object.Nil, t.Errorf(object.TypeError, "expected str, bytes or os.PathLike object, not %s", t.TypeOf(v).ShortName())
	}
	path, err := t.Call(method)
	if err == nil && !isPath(path) {
		err = t.Errorf(object.TypeError, "expected %s.__fspath__() to return str or bytes, not %s", t.TypeOf(v).ShortName(), t.TypeOf(path).ShortName())
	}
	return path, err
}

func isPath(v object.Value) bool { return v.Kind() == object.KindStr || v.Kind() == object.KindBytes }

// Path converts a str, bytes or os.PathLike to what Go's os package takes.
func Path(t *object.Thread, v object.Value) (path string, err error) {
	if v, err = FSPath(t, v); err != nil {
		return "", err
	}
	if v.Kind() == object.KindBytes {
		path = v.Bytes().S
	} else if path, err = codec.FSEncode(t, v.Str()); err != nil {
		return "", err
	}
	if strings.IndexByte(path, 0) >= 0 {
		return "", t.Errorf(object.ValueError, "embedded null byte")
	}
	return path, nil
}

// Info is what stat says of a file.
type Info struct {
	Mode, Links, UID, GID       int // Mode has C's S_IF* bits
	Inode, Device, RawDevice    uint64
	Size, BlockSize, Blocks     int64
	Accessed, Modified, Changed Time
}

// Time counts from the Unix epoch.
type Time struct{ Seconds, Nanoseconds int64 }

// The file types of Info.Mode.
const (
	TypeMask      = 0o170000
	TypePipe      = 0o010000
	TypeCharacter = 0o020000
	TypeDirectory = 0o040000
	TypeRegular   = 0o100000
	TypeLink      = 0o120000
)

// IsDir reports whether the file is a directory.
func (i Info) IsDir() bool { return i.Mode&TypeMask == TypeDirectory }
