package runtime

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"obtype/runtime/codec"
	"obtype/runtime/errno"
	"obtype/runtime/heap"
	"obtype/runtime/modules/sys"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/stdio"
	"obtype/runtime/syntax"
	"obtype/runtime/text"
	"obtype/runtime/vm"
)

// The exit statuses that the interpreter chooses itself.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusLostOutput  = 120
	statusInterrupted = 130
)

// RunFile is "python FILE": it runs a script, closes the interpreter and returns the exit status.
func (in *Interpreter) RunFile(path string) int {
	return in.runProgram(func(t *object.Thread) error {
		hasImportlib := !in.main.GetString("__spec__").IsNil()
		if absolute, err := filepath.Abs(path); err == nil && hasImportlib {
			path = absolute // 2.7 leaves it as it was typed
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			in.setScriptDir(path)
			return runModule(t, "__main__", false)
		}
		name := codec.FSDecode(t, path)
		data, err := os.ReadFile(path)
		if err != nil {
			number := errno.Of(err)
			stdio.Complain(t, fmt.Sprintf("obtype: can't open file %s: [Errno %d] %s\n", text.Quote(name.Str().S), number, errno.Text(number)))
			return t.Raise(object.SystemExit, t.Int(statusUsage))
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			in.setScriptDir(filepath.Dir(target))
		}
		in.main.SetString(t, "__file__", name)
		if hasImportlib {
			in.main.SetString(t, "__cached__", object.None)
		}
		return in.runSource(data, name.Str().S)
	})
}

// RunCommand is "python -c PROGRAM", and otherwise like RunFile.
func (in *Interpreter) RunCommand(program string) int {
	return in.runProgram(func(*object.Thread) error { return in.runText(program, "<string>") })
}

// RunSource is RunFile for a program that has been read already.
func (in *Interpreter) RunSource(program []byte, filename string) int {
	return in.runProgram(func(*object.Thread) error { return in.runSource(program, filename) })
}

// RunModule is "python -m NAME", and otherwise like RunFile.
func (in *Interpreter) RunModule(name string) int {
	return in.runProgram(func(t *object.Thread) error {
		if dir, err := os.Getwd(); err == nil {
			in.setScriptDir(dir)
		}
		return runModule(t, name, true)
	})
}

func runModule(t *object.Thread, name string, setArgv bool) error {
	run, err := t.ImportFrom("runpy", "_run_module_as_main")
	if err == nil {
		_, err = t.Call(run, codec.FSDecode(t, name), object.Bool(setArgv))
	}
	return err
}

func (in *Interpreter) setScriptDir(dir string) {
	if !in.safePath {
		in.t.Sys.GetString("path").List().Items[0] = codec.FSDecode(in.t, dir)
	}
}

func (in *Interpreter) runSource(data []byte, filename string) error {
	program, err := source.Decode(in.t, data, filename)
	if err != nil {
		return err
	}
	return in.runText(program, filename)
}

func (in *Interpreter) runText(program, filename string) error {
	code, err := source.Compile(in.t, program, filename, syntax.Exec)
	if err == nil {
		heap.Of(in.t).Script = code
		_, err = vm.Eval(in.t, code, in.main, in.main.Value(), nil)
	}
	return err
}

func (in *Interpreter) runProgram(run func(t *object.Thread) error) (status int) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer close(interrupts)
	defer signal.Stop(interrupts)
	go func() {
		for range interrupts {
			in.Interrupt()
		}
	}()

	defer preparePages()()
	t := in.t
	err := t.Protect(func() error { return run(t) })
	if failure := t.Protect(func() error { status = in.conclude(err); return nil }); failure != nil {
		stdio.Complain(t, failure.Error()+"\n")
		status = statusFailed
	}
	if err != nil && t.Matches(err, object.SystemExit) {
		_ = t.Protect(func() error { heap.Of(t).EndDead(t); return nil }) // what its frames held
	}
	if in.Close() != nil {
		return statusLostOutput
	}
	return status
}

// conclude reports how a program ended, and returns its exit status.
func (in *Interpreter) conclude(err error) int {
	t := in.t
	if err == nil {
		return 0
	}
	held := t.Hold(err.(*object.Exception).Value())
	heap.Of(t).EndDead(t) // what the failed statement was building ends before the traceback is shown
	t.Release(held)
	_ = stdio.Flush(t, stdio.Out) // Close reports a failure
	if !t.Matches(err, object.SystemExit) {
		if exit := sys.Uncaught(t, err.(*object.Exception)); exit != nil {
			return in.conclude(exit)
		} else if t.Matches(err, object.KeyboardInterrupt) {
			return statusInterrupted
		}
		return statusFailed
	}
	code, _ := t.GetAttrString(err.(*object.Exception).Value(), "code")
	switch code = code.Or(err.(*object.Exception).Value()); {
	case code.IsNone():
		return 0
	case code.Kind() == object.KindInt:
		status, _ := code.Small()
		return status
	}
	if message, err := t.ToStr(code); err == nil {
		stdio.Complain(t, message.S+"\n")
	}
	return statusFailed
}
