package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"obtype/kernel/setup"
)

var (
	//go:embed kernel.json
	kernelspec []byte
	//go:embed notebooks/*.ipynb notebooks/solutions notebooks/zh
	notebooks embed.FS
)

// absolute also reads the ~ that a shell leaves after "=", and on Windows everywhere.
func absolute(path string) (string, error) {
	if rest, atHome := strings.CutPrefix(filepath.ToSlash(path), "~/"); atHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return filepath.Abs(path)
}

const (
	usualCourseDir = "~/obtype-notebooks"
	courseDirHelp  = "DIR is the folder for the notebooks (default: " + usualCourseDir + ")."
)

// findCourse returns the course and where the learner keeps it, given at most that argument.
func findCourse(args []string) (course fs.FS, dir string, err error) {
	if len(args) > 1 {
		return nil, "", fmt.Errorf("unexpected argument %s", args[1])
	}
	if dir, err = absolute(cmp.Or(append(args, usualCourseDir)...)); err != nil {
		return nil, "", err
	}
	course, err = fs.Sub(notebooks, "notebooks")
	return course, dir, err
}

func courseCommand() *cobra.Command {
	const summary = "Copy the course's notebooks to a folder, overwriting nothing."
	return &cobra.Command{
		Use: "course [DIR]", Short: summary, Long: summary + "\n\n" + courseDirHelp,
		RunE: func(_ *cobra.Command, args []string) error {
			course, dir, err := findCourse(args)
			if err == nil {
				_, err = setup.CopyCourse(course, dir, os.Stdout)
			}
			return err
		},
	}
}

func labCommand() *cobra.Command {
	const summary = "Set up whatever is missing, and open JupyterLab on the course."
	return &cobra.Command{
		Use: "lab [DIR] [-- JUPYTER ARGS]", DisableFlagsInUseLine: true, Short: summary,
		Long: summary + "\n\n" + courseDirHelp + "\nAfter --, arguments are for JupyterLab, such as --port 9999.",
		RunE: func(command *cobra.Command, args []string) error {
			own := command.ArgsLenAtDash()
			if own < 0 {
				own = len(args)
			}
			course, dir, err := findCourse(args[:own:own])
			if err != nil {
				return err
			}
			lab := setup.Lab{Kernelspec: kernelspec, Course: course, Dir: dir, JupyterArgs: args[own:]}
			jupyter, err := lab.Prepare(context.Background(), os.Stderr)
			if err != nil {
				return err
			}
			if kernels, err := setup.UserKernels(); err == nil {
				setup.Precompile(context.Background(), kernels)
			}
			return setup.HandOver(jupyter)
		},
	}
}

// place is where kernels are registered.
type place struct {
	user, sysPrefix bool
	prefix          string
}

func (p place) kernels() (dir string, err error) {
	switch {
	case p.user && p.sysPrefix || (p.user || p.sysPrefix) && p.prefix != "":
		return "", errors.New("give only one of --user, --sys-prefix and --prefix")
	case p.sysPrefix:
		dir, err = setup.SysPrefix()
	case p.prefix != "":
		dir, err = absolute(p.prefix)
	default:
		return setup.UserKernels()
	}
	if err != nil {
		return "", err
	}
	return setup.PrefixKernels(dir)
}

// placeCommand returns a command that acts on the directory of kernels that its flags choose.
func placeCommand(name, summary string, run func(kernels string) error) *cobra.Command {
	var p place
	command := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		kernels, err := p.kernels()
		if err != nil {
			return err
		}
		return run(kernels)
	}}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&p.user, "user", false, "For this user (the default).")
	flags.BoolVar(&p.sysPrefix, "sys-prefix", false, "In the active Python environment.")
	flags.StringVar(&p.prefix, "prefix", "", "Under `DIR`/share/jupyter; /usr/local is for every user.")
	return command
}

func installCommand() *cobra.Command {
	return placeCommand("install", "Register the kernels with a Jupyter that you already have.", func(kernels string) error {
		err := setup.Install(context.Background(), os.Stdout, kernels, kernelspec)
		if err == nil {
			setup.Precompile(context.Background(), kernels)
		}
		return err
	})
}

func uninstallCommand() *cobra.Command {
	return placeCommand("uninstall", "Remove what install put there.", func(kernels string) error {
		return setup.Uninstall(os.Stdout, kernels)
	})
}
