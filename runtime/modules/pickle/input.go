package pickle

import (
	"math"
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/object"
)

// input reads a pickle from bytes or a file, and leaves the file just after it.
type input struct {
	data string
	at   int
	// peeked says that data is still to be read in the file.
	peeked               bool
	read, readLine, peek object.Value // the file's methods, or Nil
}

func truncated(t *object.Thread) error { return unpicklingError.errorf(t, "pickle data was truncated") }

func (in *input) attach(t *object.Thread, file object.Value) (err error) {
	*in = input{}
	if in.peek, err = t.OptionalAttrString(file, "peek"); err != nil {
		return err
	}
	if in.read, err = t.OptionalAttrString(file, "read"); err != nil {
		return err
	}
	if in.readLine, err = t.OptionalAttrString(file, "readline"); err == nil && (in.read.IsNil() || in.readLine.IsNil()) {
		in.read = object.Nil
		return t.Errorf(object.TypeError, "file must have 'read' and 'readline' attributes")
	}
	return err
}

// settle moves the file past what was used of the bytes peeked at, and forgets the rest.
func (in *input) settle(t *object.Thread) (err error) {
	if in.peeked {
		used := in.at
		if in.data, in.at, in.peeked = "", 0, false; used > 0 {
			_, err = t.Call(in.read, t.Int(used))
		}
	}
	return err
}

// fetch appends what a method of the file returns to the bytes not yet used.
func (in *input) fetch(t *object.Thread, method object.Value, args ...object.Value) error {
	chunk, err := t.Call(method, args...)
	if err != nil {
		return err
	}
	more, err := codec.Frozen(t, chunk)
	in.data, in.at = in.data[in.at:]+more, 0
	return err
}

// fill tries to have n bytes ready.
func (in *input) fill(t *object.Thread, n int) error {
	const prefetch = 128 << 10
	if err := in.settle(t); err != nil || in.read.IsNil() {
		return err
	}
	if !in.peek.IsNil() && n < prefetch && in.at == len(in.data) {
		err := in.fetch(t, in.peek, t.Int(prefetch))
		if in.peeked = len(in.data) >= n; in.peeked {
			return nil
		}
		if in.data = ""; t.Matches(err, object.NotImplementedError) {
			in.peek = object.Nil
		} else if err != nil {
			return err
		}
	}
	return in.fetch(t, in.read, t.Int(n-(len(in.data)-in.at)))
}

func (in *input) take(t *object.Thread, n int) (string, error) {
	if n > len(in.data)-in.at {
		if err := in.fill(t, n); err != nil {
			return "", err
		}
		if n > len(in.data)-in.at {
			return "", truncated(t)
		}
	}
	in.at += n
	return in.data[in.at-n : in.at], nil
}

// instruction reads an instruction and the unsigned number that it may take.
func (in *input) instruction(t *object.Thread) (op byte, n int, err error) {
	data, err := in.take(t, 1)
	switch {
	case err == nil:
		op, err = data[0], t.Poll()
	case unpicklingError.matches(t, err):
		err = t.Errorf(object.EOFError, "Ran out of input")
	}
	if err != nil {
		return 0, 0, err
	}
	data, err = in.take(t, int(widths[op]))
	for i := range len(data) {
		n |= int(data[i]) << (8 * i)
	}
	return op, n, err
}

// sized is take for a length that the pickle gave.
func (in *input) sized(t *object.Thread, n int, what string) (string, error) {
	if n < 0 {
		return "", t.Errorf(object.OverflowError, "%s exceeds system's maximum size of %d bytes", what, math.MaxInt)
	}
	return in.take(t, n)
}

// line reads a line and drops its end.
func (in *input) line(t *object.Thread) (string, error) {
	n := strings.IndexByte(in.data[in.at:], '\n')
	if n < 0 && !in.read.IsNil() {
		err := in.settle(t)
		if err == nil {
			err = in.fetch(t, in.readLine)
		}
		if err != nil {
			return "", err
		}
		n = strings.IndexByte(in.data, '\n')
	}
	if n < 0 {
		return "", truncated(t)
	}
	in.at += n + 1
	return in.data[in.at-n-1 : in.at-1], nil
}

// word is line for one that may not be empty.
func (in *input) word(t *object.Thread) (string, error) {
	line, err := in.line(t)
	if err == nil && line == "" {
		err = truncated(t)
	}
	return line, err
}
