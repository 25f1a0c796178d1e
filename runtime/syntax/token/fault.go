package token

import "fmt"

// Cause classifies a Fault. CPython ranks and reports each class differently.
type Cause uint8

// The causes of a Fault.
const (
	Malformed       Cause = iota // a token that cannot be
	UnclosedString               // the source ends inside a string
	UnexpectedEOF                // the source ends inside brackets or after a backslash
	BadContinuation              // something follows a backslash
	BadDedent
	TooMuchIndent
	MixedTabs
)

// Fault says why the scanner stopped.
type Fault struct {
	Cause       Cause
	Msg         string
	Line        int
	LineStart   int // offset in the source
	Col, EndCol int // bytes up to and including the character blamed
}

// Warning is a doubtful piece of source.
type Warning struct {
	Msg  string
	Line int
}

// fail stops at the character before the cursor.
func (s *Scanner) fail(cause Cause, format string, args ...any) Kind {
	col := s.pos - s.lineStart
	s.Fault = &Fault{cause, fmt.Sprintf(format, args...), s.line, s.lineStart, col, col}
	return Illegal
}

// failAt stops at the first character of an earlier token.
func (s *Scanner) failAt(start place, cause Cause, format string, args ...any) Kind {
	s.fail(cause, format, args...)
	col := start.pos - start.lineStart + 1
	s.Fault.Line, s.Fault.LineStart, s.Fault.Col, s.Fault.EndCol = start.line, start.lineStart, col, col
	return Illegal
}

// warn reports whether scanning may go on.
func (s *Scanner) warn(msg string) bool {
	if s.Warn != nil && s.Warn(Warning{msg, s.line}) {
		s.fail(Malformed, "%s", msg)
		return false
	}
	return true
}
