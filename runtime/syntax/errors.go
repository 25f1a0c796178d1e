package syntax

import "fmt"

// ErrorKind selects the Python exception that an Error becomes.
type ErrorKind uint8

// The kinds of Error.
const (
	SyntaxError ErrorKind = iota
	IndentationError
	TabError
	TooDeep // a MemoryError; only Msg is set
)

func (k ErrorKind) String() string {
	return [...]string{"SyntaxError", "IndentationError", "TabError", "MemoryError"}[k]
}

// Error is a fault in source text, with the attributes of Python's SyntaxError.
// Offsets count code points from 1. An Error whose Line is negative has no
// location at all: the exception is made from Msg alone.
type Error struct {
	Kind               ErrorKind
	Msg, Filename      string
	Line, Offset       int
	EndLine, EndOffset int    // both None when EndLine is negative
	Text               string // the offending line
	// Incomplete reports that the source ended before the fault was certain,
	// so that more lines could mend it.
	Incomplete bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.Filename, e.Line, e.Offset, e.Kind, e.Msg)
}

// Warning is a SyntaxWarning, or a DeprecationWarning if Deprecation is set.
type Warning struct {
	Msg, Filename string
	Line          int
	Deprecation   bool
}
