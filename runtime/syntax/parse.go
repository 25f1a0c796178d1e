// Package syntax turns Python 3.12 source into the tree of Python's ast module,
// or into the SyntaxError that CPython would raise.
package syntax

import "errors"

// Mode is the third argument of compile().
type Mode uint8

// The modes, and the root that each yields.
const (
	Exec     Mode = iota // *Module
	Eval                 // *Expression
	Single               // *Interactive
	FuncType             // *FunctionType
)

// Options adjusts Parse. The zero value parses ordinary source.
type Options struct {
	// Warn receives warnings. By returning true it turns the warning into a
	// SyntaxError, as the warnings filter "error" does.
	Warn func(Warning) (escalate bool)

	TypeComments    bool // PyCF_TYPE_COMMENTS
	DontImplyDedent bool // PyCF_DONT_IMPLY_DEDENT
	AllowIncomplete bool // PyCF_ALLOW_INCOMPLETE_INPUT
	BarryAsFLUFL    bool // "<>" replaces "!="
	FeatureVersion  int  // refuse syntax newer than Python 3.FeatureVersion; 0 refuses none
}

// Parse parses UTF-8 source. Any error is an *Error.
func Parse(source, filename string, mode Mode, options Options) (Mod, error) {
	return nil, errors.New("syntax: the parser is not written yet")
}
