// Command obtype is a Jupyter kernel that runs Python and draws its object model.
package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"obtype/kernel/setup"
)

var (
	//go:embed kernel.json
	kernelspec []byte
	//go:embed notebooks/*.ipynb notebooks/solutions notebooks/zh
	notebooks embed.FS
)

type commandLine struct {
	Version kong.VersionFlag `help:"Show the version."`

	Lab       labCommand       `cmd:"" help:"Set up whatever is missing, and open JupyterLab on the course."`
	Install   installCommand   `cmd:"" help:"Register the kernels with a Jupyter that you already have."`
	Uninstall uninstallCommand `cmd:"" help:"Remove what install put there."`
	Run       runCommand       `cmd:"" help:"Run a script as python would, or a notebook."`
	Prompt    promptCommand    `cmd:"" help:"Type code, with the magics drawn as text (the default)."`
	Kernel    kernelCommand    `cmd:"" help:"Be a kernel. Jupyter runs this for you."`
	Course    courseCommand    `cmd:"" help:"Copy the course's notebooks to a folder, overwriting nothing."`
}

// An exitStatus ends the process with no further message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	log.SetFlags(0)
	log.SetPrefix("obtype: ")
	err := execute(os.Args[1:])
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		log.Fatal(err)
	}
}

func execute(args []string) error {
	if script := scriptIn(args); script != nil {
		return runCommand{Args: script}.Run()
	}
	parser := kong.Must(&commandLine{},
		kong.Name("obtype"),
		kong.Description("A Jupyter kernel that runs Python and draws its object model. Start with `obtype lab`."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": "obtype " + setup.Version + " (Python 3.12 and 2.7)"},
	)
	command, err := parser.Parse(implyCommand(parser, args))
	parser.FatalIfErrorf(err)
	return command.Run()
}

// scriptIn returns a script and its arguments, if they are all that the command line says.
// Such a line has nothing to parse, and making the parser is a tenth of the time to start.
func scriptIn(args []string) []string {
	if len(args) > 0 && args[0] == "run" {
		args = args[1:]
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || !strings.HasSuffix(args[0], ".py") {
		return nil
	}
	return args
}

// implyCommand makes the prompt the default, and lets obtype stand in for python, since that is
// how programs call sys.executable.
func implyCommand(parser *kong.Kong, args []string) []string {
	if len(args) == 0 || strings.HasPrefix(args[0], "--python") {
		return append([]string{"prompt"}, args...)
	}
	if args[0] == "-h" || strings.HasPrefix(args[0], "--") ||
		slices.ContainsFunc(parser.Model.Children, func(command *kong.Node) bool { return command.Name == args[0] }) {
		return args
	}
	if _, err := os.Stat(args[0]); err == nil || strings.HasPrefix(args[0], "-") || filepath.Ext(args[0]) != "" {
		return append([]string{"run"}, args...)
	}
	return args
}

// courseDir is where the learner keeps the course.
type courseDir struct {
	Dir string `arg:"" optional:"" type:"path" help:"The folder for the notebooks (default: ~/obtype-notebooks)."`
}

func (c courseDir) resolve() (course fs.FS, dir string, err error) {
	if dir = c.Dir; dir == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, "", err
		}
		dir = filepath.Join(home, "obtype-notebooks")
	}
	course, err = fs.Sub(notebooks, "notebooks")
	return course, dir, err
}

type courseCommand struct{ courseDir }

func (c courseCommand) Run() error {
	course, dir, err := c.resolve()
	if err != nil {
		return err
	}
	_, err = setup.CopyCourse(course, dir, os.Stdout)
	return err
}

type labCommand struct {
	courseDir
	JupyterArgs []string `arg:"" optional:"" help:"After --, arguments for JupyterLab, such as --port 9999."`
}

func (c labCommand) Run(parsed *kong.Context) error {
	if parsed.Args[min(1, len(parsed.Args)-1)] == "--" { // so DIR was left out, and took Jupyter's first
		c.Dir, c.JupyterArgs = "", parsed.Args[2:]
	}
	course, dir, err := c.resolve()
	if err != nil {
		return err
	}
	lab := setup.Lab{Kernelspec: kernelspec, Course: course, Dir: dir, JupyterArgs: c.JupyterArgs}
	cmd, err := lab.Prepare(context.Background(), os.Stderr)
	if err != nil {
		return err
	}
	return setup.HandOver(cmd)
}

// place is where kernels are registered.
type place struct {
	User      bool   `xor:"place" help:"For this user (the default)."`
	SysPrefix bool   `xor:"place" help:"In the active Python environment."`
	Prefix    string `xor:"place" type:"path" placeholder:"DIR" help:"Under DIR/share/jupyter; /usr/local is for every user."`
}

func (p place) kernels() (dir string, err error) {
	if p.SysPrefix {
		if p.Prefix, err = setup.SysPrefix(); err != nil {
			return "", err
		}
	}
	if p.Prefix != "" {
		return setup.PrefixKernels(p.Prefix)
	}
	return setup.UserKernels()
}

type installCommand struct{ place }

func (c installCommand) Run() error {
	kernels, err := c.kernels()
	if err != nil {
		return err
	}
	return setup.Install(context.Background(), os.Stdout, kernels, kernelspec)
}

type uninstallCommand struct{ place }

func (c uninstallCommand) Run() error {
	kernels, err := c.kernels()
	if err != nil {
		return err
	}
	return setup.Uninstall(os.Stdout, kernels)
}
