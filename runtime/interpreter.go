// Package runtime is the Python interpreter, as the kernel and the command line use it.
package runtime

import (
	"io"
	"os"
	"path/filepath"

	"obtype/runtime/codec"
	"obtype/runtime/heap"
	"obtype/runtime/importer"
	"obtype/runtime/modules/interaction"
	"obtype/runtime/modules/signals"
	"obtype/runtime/modules/sys"
	"obtype/runtime/modules/warnings"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/source/lines"
	"obtype/runtime/vm"
)

// Version is the release of Python that the default dialect follows.
const Version = sys.Version

// ErrInterrupted is how Options.Input says that the user pressed stop.
var ErrInterrupted = interaction.ErrInterrupted

// Options configures an Interpreter. The zero value uses the process's own streams.
type Options struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Input, if set, answers input() and getpass() in place of Stdin.
	// It may return io.EOF or ErrInterrupted.
	Input func(prompt string, password bool) (string, error)
	// Argv is sys.argv; the default is one empty string.
	Argv []string
	// Dialect is the version of Python; nil is 3.12.
	Dialect *object.Dialect
	// MemoryLimit bounds the bytes of live objects; zero is DefaultMemoryLimit.
	MemoryLimit int
	// Unbuffered passes everything written to the process's streams on at once.
	Unbuffered bool
	// LibraryFirst puts the library before the working directory on sys.path, as IPython does.
	LibraryFirst bool
}

// An Interpreter is one Python world with a __main__ module. Apart from
// Interrupt and ClearInterrupt, its methods are for one goroutine at a time.
type Interpreter struct {
	t        *object.Thread
	main     *object.Dict
	signals  *signals.Table
	safePath bool // keeps the folder of the script off sys.path

	futures source.Flags // that earlier cells imported
}

// New makes an interpreter. It reads no file.
func New(options Options) (*Interpreter, error) {
	if options.Dialect == nil {
		options.Dialect = &object.Dialect{Version: Version}
	}
	if options.MemoryLimit == 0 {
		options.MemoryLimit = DefaultMemoryLimit()
	}
	t := object.NewWorld(options.Dialect)
	t.MemoryLimit = options.MemoryLimit
	t.Hooks.Import, t.Hooks.Warn, t.Hooks.Unraisable = importer.Module, warnings.Warn, sys.Unraisable
	t.Hooks.WarnAbout = warnings.WarnAbout
	vm.Install(t)
	in := &Interpreter{t: t, signals: signals.Of(t)}
	if err := t.Protect(func() error { return in.start(options) }); err != nil {
		return nil, err
	}
	heap.Install(t)
	memory.watch(t.World)
	return in, nil
}

func (in *Interpreter) start(options Options) error {
	t := in.t
	if _, err := importer.MakePermanent(t, "sys", t.Sys); err != nil {
		return err
	}
	builtins, err := importer.MakePermanent(t, "builtins", t.Builtins)
	if err != nil {
		return err
	}
	arrangeBuiltins(t)
	main := t.NewModule("__main__")
	t.Modules.SetString(t, "__main__", main.Value())
	in.main = main.Dict()
	in.main.SetStr(t.Name(object.NameAnnotations), t.NewDict().Value())
	in.main.SetStr(t.Name(object.NameBuiltins), builtins.Value())

	if options.Argv == nil {
		options.Argv = []string{""}
	}
	in.setPaths("argv", options.Argv)
	in.setPaths("orig_argv", os.Args)
	in.setSearchPath(os.Getenv("PYTHONPATH"))
	if options.LibraryFirst {
		importer.PutLibraryFirst(t)
	}
	if options.Input != nil {
		interaction.SetAsker(t, options.Input)
	}
	importer.AfterImport(t, "linecache", func(t *object.Thread, _ object.Value) error {
		lines.Share(t)
		return nil
	})
	if err := openStreams(t, options); err != nil || t.Dialect.Start == nil {
		return err
	}
	return t.Dialect.Start(t)
}

// setSearchPath starts sys.path; the importer adds the library.
func (in *Interpreter) setSearchPath(list string) {
	dirs := filepath.SplitList(list)
	if !in.safePath {
		dirs = append([]string{""}, dirs...)
	}
	in.setPaths("path", dirs)
}

// setPaths binds a name in sys to a list of strings that came from the system.
func (in *Interpreter) setPaths(name string, paths []string) {
	list := in.t.NewList(nil)
	for _, path := range paths {
		list.Append(codec.FSDecode(in.t, path))
	}
	in.t.Sys.SetString(in.t, name, list.Value())
}

// Thread returns the main thread. Calls on it that may run a program belong inside its Protect.
func (in *Interpreter) Thread() *object.Thread { return in.t }

// Globals returns the namespace of __main__.
func (in *Interpreter) Globals() *object.Dict { return in.main }

// Interrupt is the stop button: normally it raises KeyboardInterrupt. Any goroutine may call it.
func (in *Interpreter) Interrupt() { in.signals.Trip(signals.Interrupt) }

// ClearInterrupt drops an interrupt that came too late to be raised. Any goroutine may call it.
func (in *Interpreter) ClearInterrupt() { in.signals.Forget(signals.Interrupt) }

// Pause lets the program's other threads run while there is no cell to.
// Nothing of the interpreter may be used until Resume.
func (in *Interpreter) Pause() { in.t.Pause() }

// Resume undoes Pause.
func (in *Interpreter) Resume() { in.t.Resume() }
