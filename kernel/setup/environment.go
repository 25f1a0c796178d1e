// Package setup puts obtype on a machine: it registers the kernels, copies the course, and
// finds or creates the Python environments that JupyterLab and the standard library come from.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"obtype/runtime/stdlib"
)

// ErrNoInstaller says that nothing on the PATH can create an environment.
var ErrNoInstaller = errors.New("install uv (https://docs.astral.sh/uv/), micromamba or conda, then run this command again")

// An Environment is a directory with Python 3.12 and some packages in it.
type Environment struct{ Dir string }

// Program returns the path of one of the environment's programs, such as "python" or "jupyter".
func (e Environment) Program(name string) string {
	if runtime.GOOS != "windows" {
		return filepath.Join(e.Dir, "bin", name)
	}
	if path := filepath.Join(e.Dir, name+".exe"); exists(path) {
		return path
	}
	return filepath.Join(e.Dir, "Scripts", name+".exe")
}

// Command prepares one of the environment's programs, with the others first on its PATH.
func (e Environment) Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	dirs := []string{filepath.Dir(e.Program("jupyter"))}
	if runtime.GOOS == "windows" {
		dirs = append(dirs, e.Dir, filepath.Join(e.Dir, "Library", "bin"))
	}
	cmd := exec.CommandContext(ctx, e.Program(name), args...)
	cmd.Env = append(os.Environ(), "PATH="+strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator)))
	return cmd
}

// LabEnvironment returns the private environment that holds JupyterLab, creating it if need be.
func LabEnvironment(ctx context.Context, progress io.Writer) (Environment, error) {
	return PrivateEnvironment(ctx, progress, "lab", "jupyterlab")
}

// Library returns CPython's standard library, fetching a Python if the machine has no 3.12.
func Library(ctx context.Context, progress io.Writer) (string, error) {
	dir, err := stdlib.Find()
	if !errors.Is(err, stdlib.ErrNotFound) {
		return dir, err
	}
	if _, err := PrivateEnvironment(ctx, progress, "python"); err != nil {
		return "", err
	}
	return stdlib.Find()
}

// PrivateEnvironment returns obtype's environment called name, first creating it with Python 3.12
// and the packages unless that has been done. Any number of processes may call it at once.
func PrivateEnvironment(ctx context.Context, progress io.Writer, name string, packages ...string) (Environment, error) {
	dir, err := stdlib.EnvironmentDir(name)
	if err != nil {
		return Environment{}, err
	}
	env := Environment{dir}
	marker, contents := filepath.Join(dir, stdlib.ReadyMarker), strings.Join(packages, "\n")
	ready := func() bool {
		made, err := os.ReadFile(marker)
		return err == nil && string(made) == contents && exists(env.Program("python"))
	}
	if ready() {
		return env, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return env, err
	}
	// One lock for all environments, since the installers share a package cache between them.
	lock := flock.New(filepath.Join(filepath.Dir(dir), ".lock"))
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return env, err
	}
	defer func() { _ = lock.Close() }()
	if ready() {
		return env, nil
	}
	if err := create(ctx, progress, dir, packages); err != nil {
		return env, err
	}
	return env, os.WriteFile(marker, []byte(contents), 0o644)
}

// create tries each installer in turn: one may reach a registry that another cannot.
func create(ctx context.Context, progress io.Writer, dir string, packages []string) error {
	var failures []error
	for _, steps := range recipes(dir, packages) {
		if _, err := exec.LookPath(steps[0][0]); err != nil {
			continue
		}
		installer := filepath.Base(steps[0][0])
		what := strings.Join(append([]string{"Python"}, packages...), ", ")
		_, _ = fmt.Fprintf(progress, "Installing %s in %s with %s. This happens once.\n", what, dir, installer)
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		err := runSteps(ctx, progress, steps)
		if err == nil || ctx.Err() != nil {
			return err
		}
		failures = append(failures, fmt.Errorf("%s could not create %s: %w", installer, dir, err))
	}
	if len(failures) == 0 {
		return ErrNoInstaller
	}
	return errors.Join(failures...)
}

// recipes returns the ways to create an environment, each a list of commands.
func recipes(dir string, packages []string) [][][]string {
	uv := [][]string{{"uv", "venv", "--no-project", "--python", "cpython@3.12", dir}}
	if len(packages) > 0 {
		uv = append(uv, slices.Concat([]string{"uv", "pip", "install", "--python", dir}, packages))
	}
	all := [][][]string{uv}
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		create := []string{conda, "create", "--yes", "--prefix", dir, "--override-channels", "--channel", "conda-forge", "python=3.12"}
		all = append(all, [][]string{slices.Concat(create, packages)})
	}
	// The wheel brings its own library, so whichever Python it was installed into will do.
	if self, err := os.Executable(); err == nil && len(packages) > 0 {
		if host := (Environment{filepath.Dir(filepath.Dir(self))}); exists(filepath.Join(host.Dir, "share", "obtype", stdlib.DirName)) {
			all = append(all, [][]string{
				{host.Program("python"), "-m", "venv", dir},
				slices.Concat([]string{Environment{dir}.Program("pip"), "install"}, packages),
			})
		}
	}
	return all
}

func runSteps(ctx context.Context, progress io.Writer, steps [][]string) error {
	for _, argv := range steps {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Stdout, cmd.Stderr = progress, progress
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
