package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"obtype/kernel"
	"obtype/kernel/console"
	"obtype/kernel/notebook"
	"obtype/kernel/setup"
	"obtype/kernel/shell"
	"obtype/runtime"
	"obtype/runtime/py2"
)

// python is the choice of language, for the commands that run code.
type python struct{ version string }

func (p *python) addFlag(command *cobra.Command) {
	command.Flags().StringVar(&p.version, "python", "", "The `VERSION` of Python: 3.12 (the default) or 2.7.")
}

func (p *python) options() (options shell.Options, err error) {
	switch p.version {
	case "", "3.12":
	case "2.7":
		options.Dialect = py2.Dialect()
	default:
		return options, fmt.Errorf("--python must be 3.12 or 2.7, not %s", p.version)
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

func (p *python) newShell(front shell.Frontend) (*shell.Shell, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	return shell.New(front, options)
}

// newTerminalShell is newShell with Ctrl-C as the stop button.
func (p *python) newTerminalShell(front shell.Frontend) (*shell.Shell, error) {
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

func kernelCommand() *cobra.Command {
	var p python
	command := &cobra.Command{Use: "kernel -f FILE", Short: "Be a kernel. Jupyter runs this for you."}
	p.addFlag(command)
	connectionFile := command.Flags().StringP("connection-file", "f", "", "The connection `FILE` that Jupyter wrote.")
	passThrough(command, func([]string) error { // `jupyter run` passes on its own arguments
		if *connectionFile == "" {
			return errors.New("a kernel needs -f and its connection file")
		}
		return kernel.Run(*connectionFile, setup.Version, func(front shell.Frontend) (kernel.Shell, error) { return p.newShell(front) })
	})
	return command
}

func promptCommand() *cobra.Command {
	var p python
	command := &cobra.Command{
		Use: "prompt", Short: "Type code, with the magics drawn as text (the default).", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return p.prompt() },
	}
	p.addFlag(command)
	return command
}

func (p *python) prompt() error {
	terminal := console.Open()
	defer terminal.Close()
	sh, err := p.newTerminalShell(terminal)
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

// A runner runs a script or a notebook.
type runner struct {
	python
	flags       *pflag.FlagSet
	output      string
	allowErrors bool
}

func runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [flags] {FILE | -c CODE | -m MODULE | -} [ARG...]\n  obtype run NOTEBOOK.ipynb [flags]",
		Short: "Run a script as python would, or a notebook.",
	}
	r := &runner{flags: command.Flags()}
	r.addFlag(command)
	r.flags.StringVarP(&r.output, "output", "o", "", "Save the notebook, with its outputs, in `FILE`.")
	r.flags.BoolVar(&r.allowErrors, "allow-errors", false, "Go on after a notebook's cell fails.")
	passThrough(command, r.run)
	return command
}

func (r *runner) run(args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("run needs a file, -c CODE, -m MODULE, or - for standard input")
	case strings.EqualFold(filepath.Ext(args[0]), ".ipynb"):
		// A notebook takes no arguments of its own, so ours may also follow it.
		if err := parseFlags(r.flags, args[1:]); err != nil {
			return err
		}
		return r.runNotebook(args[0])
	case r.output != "" || r.allowErrors:
		return errors.New("-o and --allow-errors are for a notebook, whose name ends in .ipynb")
	}
	options, err := r.options()
	if err != nil {
		return err
	}
	return exitStatus(runtime.RunAsPython(args, runtime.Options{Dialect: options.Dialect, MemoryLimit: options.MemoryLimit}))
}

func (r *runner) runNotebook(path string) error {
	nb, err := notebook.Read(path)
	if err != nil {
		return err
	}
	if r.version == "" && nb.Python2 {
		r.version = "2.7"
	}
	output := r.output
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
	sh, err := r.newTerminalShell(recorder)
	if err != nil {
		return err
	}
	err = nb.Run(sh, recorder, r.allowErrors)
	if sh.Close(); output != "" {
		err = errors.Join(err, nb.Write(output))
	}
	return err
}
