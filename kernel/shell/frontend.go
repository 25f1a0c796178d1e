// Package shell runs cells as IPython does: magics, history, display, help and completion.
// It stands behind the Jupyter kernel, the prompt and the running of notebooks alike.
package shell

import (
	"errors"
	"fmt"
	"strings"

	"obtype/kernel/introspect"
	"obtype/runtime"
)

// Stream names.
const (
	Stdout = "stdout"
	Stderr = "stderr"
)

// Errors that a Frontend's Input may return, besides io.EOF.
var (
	ErrInterrupted = runtime.ErrInterrupted
	ErrNoInput     = errors.New("this front end cannot ask for input")
)

// A Frontend shows what a cell produces, in order, and asks the user for input.
type Frontend interface {
	Write(stream string, text []byte)
	Display(Display)
	Result(count int, value Display)
	Error(*Error)
	Clear(wait bool)
	Input(prompt string, password bool) (string, error)
}

// A Bundle holds one thing in several forms, by MIME type.
type Bundle = map[string]any

// A Display is a rich output.
type Display struct {
	Data     Bundle
	Metadata map[string]any
	ID       string // lets later displays replace this one
	Update   bool   // replaces the displays with this ID instead of adding one
}

// An Error is an exception as Jupyter shows it.
type Error struct {
	Name      string
	Value     string
	Traceback []string // lines, coloured with ANSI escapes
}

// A Cell is some code to run.
type Cell struct {
	Code    string
	Silent  bool // show no result
	History bool // number the cell, and keep it in In and Out
}

// An Outcome says how a cell ended.
type Outcome struct {
	Error *Error // nil if all went well
	Exit  bool   // the user asked to leave
}

// Completions are the ways to go on at the cursor.
type Completions struct {
	Start, End int // the byte offsets of the text that a match replaces
	Matches    []Match
}

// A Match is one completion. Its kind, such as "function" or "keyword", picks an icon.
type Match = introspect.Name

// An Entry is a cell in the history.
type Entry struct {
	Count  int
	Input  string
	Output string // the result as text, if there was one
}

// Completeness tells a console whether Enter should run the code or add a line.
type Completeness string

// The values are the protocol's.
const (
	Complete   Completeness = "complete"
	Incomplete Completeness = "incomplete"
	Invalid    Completeness = "invalid"
)

// Language describes the Python that a shell speaks.
type Language struct {
	Version string // such as "3.12.15"
	Major   int
}

// Series returns the version without its patch level.
func (l Language) Series() string { return l.Version[:strings.LastIndex(l.Version, ".")] }

// Banner greets the user of a console.
func Banner(version string, language Language) string {
	return fmt.Sprintf("obtype %s, speaking Python %s\nType %%lsmagic to see what can be drawn, and name? for help on anything.\n", version, language.Series())
}
