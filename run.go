package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"obtype/kernel"
	"obtype/kernel/console"
	"obtype/kernel/notebook"
	"obtype/kernel/setup"
	"obtype/kernel/shell"
	"obtype/runtime"
	"obtype/runtime/py2"
)

// python is the choice of language, for the commands that run code.
type python struct {
	Python *string `enum:"3.12,2.7" placeholder:"VERSION" help:"The version of Python: 3.12 (the default) or 2.7."`
}

func (p python) options() (options shell.Options, err error) {
	if p.Python != nil && *p.Python == "2.7" {
		options.Dialect = py2.Dialect()
	}
	options.MemoryLimit, err = memoryLimit(os.Getenv("OBTYPE_MEMORY_LIMIT"))
	return options, err
}

// memoryLimit reads a size such as 512M or 1.5GB. The empty string gives zero: the default.
func memoryLimit(setting string) (int, error) {
	if setting == "" {
		return 0, nil
	}
	const least, most = 16 << 20, 1 << 50
	text := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(setting)), "B"), "I")
	number := strings.TrimRight(text, "KMGT")
	unit := map[string]float64{"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}[text[len(number):]]
	if count, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil && count*unit >= least && count*unit <= most {
		return int(count * unit), nil
	}
	return 0, fmt.Errorf("OBTYPE_MEMORY_LIMIT is %q; give a size of at least 16M, such as 512M or 8G", setting)
}

func (p python) newShell(front shell.Frontend) (*shell.Shell, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	return shell.New(front, options)
}

// newTerminalShell is newShell with Ctrl-C as the stop button.
func (p python) newTerminalShell(front shell.Frontend) (*shell.Shell, error) {
	sh, err := p.newShell(front)
	if err != nil {
		return nil, err
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		for range interrupts {
			sh.Interrupt()
		}
	}()
	return sh, nil
}

type kernelCommand struct {
	python
	ConnectionFile string   `short:"f" required:"" placeholder:"FILE" help:"The connection file that Jupyter wrote."`
	Ignored        []string `arg:"" optional:"" passthrough:"" hidden:""` // `jupyter run` passes on its own arguments
}

func (c kernelCommand) Run() error {
	return kernel.Run(c.ConnectionFile, setup.Version, func(front shell.Frontend) (kernel.Shell, error) { return c.newShell(front) })
}

type promptCommand struct{ python }

func (c promptCommand) Run() error {
	terminal := console.Open()
	defer terminal.Close()
	sh, err := c.newTerminalShell(terminal)
	if err != nil {
		return err
	}
	defer sh.Close()
	failed, err := terminal.Prompt(sh, shell.Banner(setup.Version, sh.Language()))
	if failed && err == nil {
		return exitStatus(1)
	}
	return err
}

type notebookFlags struct {
	Output      string `short:"o" placeholder:"FILE" help:"Save the notebook, with its outputs, in FILE."`
	AllowErrors bool   `help:"Go on after a notebook's cell fails."`
}

type runCommand struct {
	python
	notebookFlags
	Args []string `arg:"" passthrough:"all" help:"FILE [ARG...], -c CODE, -m MODULE, - for standard input, or NOTEBOOK.ipynb."`
}

func (c runCommand) Run() error {
	if strings.EqualFold(filepath.Ext(c.Args[0]), ".ipynb") {
		return c.runNotebook(c.Args[0])
	}
	if c.notebookFlags != (notebookFlags{}) {
		return errors.New("-o and --allow-errors are for a notebook, whose name ends in .ipynb")
	}
	options, err := c.options()
	if err != nil {
		return err
	}
	return exitStatus(runtime.RunAsPython(c.Args, runtime.Options{Dialect: options.Dialect, MemoryLimit: options.MemoryLimit}))
}

func (c runCommand) runNotebook(path string) error {
	// A notebook takes no arguments of its own, so ours may also follow it.
	var after struct {
		python
		notebookFlags
	}
	parser, err := kong.New(&after, kong.Name("obtype run "+path))
	if err != nil {
		return err
	}
	if _, err := parser.Parse(c.Args[1:]); err != nil {
		return err
	}
	nb, err := notebook.Read(path)
	if err != nil {
		return err
	}
	if c.Python = cmp.Or(after.Python, c.Python); c.Python == nil && nb.Python2 {
		c.Python = new("2.7")
	}
	output := cmp.Or(after.Output, c.Output)
	if output != "" {
		if output, err = filepath.Abs(output); err != nil {
			return err
		}
	}
	if err := os.Chdir(filepath.Dir(path)); err != nil {
		return err
	}
	terminal := console.Open()
	defer terminal.Close()
	recorder := notebook.NewRecorder(terminal)
	sh, err := c.newTerminalShell(recorder)
	if err != nil {
		return err
	}
	err = nb.Run(sh, recorder, c.AllowErrors || after.AllowErrors)
	if sh.Close(); output != "" {
		err = errors.Join(err, nb.Write(output))
	}
	return err
}
