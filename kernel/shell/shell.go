package shell

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"obtype/kernel/cell"
	"obtype/magics"
	"obtype/runtime"
	"obtype/runtime/heap"
	"obtype/runtime/object"
)

// Options configures a Shell.
type Options struct {
	Dialect     *object.Dialect // nil is Python 3.12
	MemoryLimit int             // in bytes; zero is the runtime's default
}

// A Shell is an interpreter with a history, magics and a front end. Apart from Language and the
// methods on interrupts, its methods are for one goroutine at a time.
type Shell struct {
	in      *runtime.Interpreter
	t       *object.Thread
	front   Frontend
	magics  *magics.Registry
	history history
	unnamed int    // counts the pieces of code that are not in the history
	lastDir string // for %cd -

	stdout  *tap
	python2 atomic.Pointer[Shell] // behind %%py2, once that is used

	mu          sync.Mutex
	interrupted chan struct{}
	isPending   bool
}

// A stream passes what a program prints to the front end.
type stream struct {
	front Frontend
	name  string
}

func (s stream) Write(text []byte) (int, error) {
	s.front.Write(s.name, text)
	return len(text), nil
}

// New returns a shell that shows its outputs on front.
func New(front Frontend, options Options) (*Shell, error) {
	stdout := &tap{stream: stream{front, Stdout}}
	in, err := runtime.New(runtime.Options{
		Stdin: strings.NewReader(""), Stdout: stdout, Stderr: stream{front, Stderr}, Input: front.Input,
		Dialect: options.Dialect, MemoryLimit: options.MemoryLimit, LibraryFirst: true,
	})
	if err != nil {
		return nil, err
	}
	s := &Shell{in: in, stdout: stdout, t: in.Thread(), front: front, magics: magics.NewRegistry(), interrupted: make(chan struct{})}
	s.magics.Register(habits()...)
	s.magics.Register(python2Magics(s.magics)...)
	s.history.start(s.t)
	s.addBuiltins()
	in.Pause()
	return s, nil
}

// enter takes the interpreter back from the threads that a cell left running.
func (s *Shell) enter() (leave func()) {
	s.in.Resume()
	return s.in.Pause
}

// Language says which Python this is.
func (s *Shell) Language() Language {
	version := s.t.Dialect.Version
	return Language{Version: version, Major: int(version[0] - '0')}
}

// Close ends the interpreter as the end of a script would.
func (s *Shell) Close() {
	if other := s.python2.Load(); other != nil {
		other.Close()
	}
	s.ClearInterrupt()
	s.in.Resume()
	_ = s.in.Close() // it has told the user already
}

// Execute runs a cell, and shows its result or its error.
func (s *Shell) Execute(c Cell) Outcome {
	if strings.TrimSpace(c.Code) == "" {
		return Outcome{}
	}
	defer s.enter()()
	defer func() { heap.Of(s.t).Hurried = false }()
	if s.asksToLeave(c.Code) {
		return Outcome{Exit: true}
	}
	parsed := cell.Parse(c.Code)
	h := &host{Shell: s}
	if c.History {
		h.name = s.history.addInput(s.t, c.Code)
		s.in.Remember(h.name, parsed.Text)
	} else {
		h = s.hostFor(parsed.Text)
	}
	err := s.t.Protect(func() error {
		result, err := h.run(parsed)
		defer s.t.Release(s.t.Hold(result))
		defer s.t.Release(s.hold(err))
		_ = s.in.Flush() // a program may have closed its streams
		if err == nil && !c.Silent {
			s.magics.AfterCell(h)
		}
		if err != nil || c.Silent || result.IsNilOrNone() {
			return err
		}
		return s.showResult(result, c.History)
	})
	var outcome Outcome
	if err != nil {
		outcome.Error = h.showError(err)
	}
	if err != nil || parsed.Quiet || !c.History {
		// What only the exception or a hidden result held is finalised in this cell, not the next.
		_ = s.t.Protect(func() error { heap.Of(s.t).Settle(s.t); return nil })
	}
	return outcome
}

// asksToLeave recognises a cell that says only exit. Anywhere else SystemExit is an exception like
// any other, so that a pasted script cannot end the session.
func (s *Shell) asksToLeave(code string) bool {
	word := strings.TrimSuffix(strings.TrimSpace(code), "()")
	return (word == "exit" || word == "quit") && s.in.Globals().GetString(word).IsNil()
}

// hostFor names some code that is not in the history, and remembers its text.
func (s *Shell) hostFor(text string) *host {
	s.unnamed++
	h := &host{Shell: s, name: fmt.Sprintf("Code[%d]", s.unnamed)}
	s.in.Remember(h.name, text)
	return h
}

func (s *Shell) showResult(result object.Value, keep bool) error {
	defer s.t.Release(s.t.Hold(result))
	if shown, err := displaysItself(s.t, result); shown || err != nil {
		return err
	}
	display, err := represent(s.t, result)
	if err != nil {
		return err
	}
	if keep {
		text, _ := display.Data[plainText].(string)
		s.history.addOutput(s.t, result, text)
	}
	s.front.Result(s.Count(), display)
	return nil
}

// Evaluate returns the value of an expression, and leaves no trace in the history.
func (s *Shell) Evaluate(expression string) (display Display, failure *Error) {
	defer s.enter()()
	err := s.t.Protect(func() error {
		value, err := s.in.Eval(expression)
		if err == nil {
			display, err = represent(s.t, value)
		}
		return err
	})
	if err != nil {
		return display, s.describe(err)
	}
	return display, nil
}

// IsComplete tells a console whether to run code or ask for another line, and how to indent that.
func (s *Shell) IsComplete(code string) (state Completeness, indent string) {
	defer s.enter()()
	lastLine := code[strings.LastIndex(code, "\n")+1:]
	endsBlank := strings.TrimSpace(lastLine) == ""
	parsed := cell.Parse(code)
	if parsed.Magic != nil && endsBlank {
		return Complete, ""
	} else if parsed.Magic != nil {
		return Incomplete, cell.NextIndent(parsed.Magic.Body)
	}
	switch valid, incomplete := s.in.Check(parsed.Python); {
	case incomplete, valid && !endsBlank && cell.EndsInBlock(parsed.Python):
		return Incomplete, cell.NextIndent(parsed.Python)
	case valid:
		return Complete, ""
	}
	return Invalid, ""
}

// Interrupt is the stop button. Any goroutine may call it.
func (s *Shell) Interrupt() {
	if other := s.python2.Load(); other != nil {
		other.Interrupt()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// This is served in the same poll that raises KeyboardInterrupt, just before it.
	s.t.Request(func(t *object.Thread) error { s.rearm(); heap.Of(t).Hurried = true; return nil })
	s.in.Interrupt()
	if !s.isPending {
		s.isPending = true
		close(s.interrupted)
	}
}

// Interrupted returns a channel that is closed while an interrupt waits to be raised, so that
// whatever the cell is waiting for outside the interpreter can give way.
func (s *Shell) Interrupted() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.interrupted
}

// ClearInterrupt drops an interrupt that came too late for the cell that it was meant for.
func (s *Shell) ClearInterrupt() {
	s.in.ClearInterrupt()
	s.rearm()
}

func (s *Shell) rearm() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isPending {
		s.isPending, s.interrupted = false, make(chan struct{})
	}
}

func (s *Shell) printf(format string, args ...any) {
	s.front.Write(Stdout, fmt.Appendf(nil, format, args...))
}
