// Package oracle gives tests the real things to compare with: CPython, its library, and Jupyter.
// It finds or creates obtype's private environment as `obtype lab` does, and is safe to call
// from test packages that run in parallel.
package oracle

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"obtype/kernel/setup"
	"obtype/runtime/stdlib"
)

var lab = sync.OnceValues(func() (setup.Environment, error) {
	var log bytes.Buffer
	env, err := setup.LabEnvironment(context.Background(), &log)
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, &log)
	}
	return env, err
})

var newest = sync.OnceValues(func() (stdlib.Installation, error) {
	_, err := lab() // it brings the newest 3.12; without it, one that is installed will do
	for _, installation := range stdlib.Installations() {
		if installation.Python != "" {
			return installation, nil
		}
	}
	return stdlib.Installation{}, fmt.Errorf("the tests need CPython 3.12: %w", err)
})

// Python returns the path of the newest CPython 3.12 to be had.
func Python(t testing.TB) string {
	t.Helper()
	installation, err := newest()
	if err != nil {
		t.Fatal(err)
	}
	return installation.Python
}

// Library returns the standard library of the interpreter that Python returns.
func Library(t testing.TB) string {
	t.Helper()
	installation, err := newest()
	if err != nil {
		t.Fatal(err)
	}
	return installation.Library
}

// Jupyter returns an environment with JupyterLab, jupyter_client, nbclient, nbconvert and ipykernel.
func Jupyter(t testing.TB) setup.Environment {
	t.Helper()
	env, err := lab()
	if err == nil {
		return env
	}
	if program, missing := exec.LookPath("jupyter-lab"); missing == nil {
		return setup.Environment{Dir: filepath.Dir(filepath.Dir(program))}
	}
	t.Fatalf("the tests need JupyterLab: %v", err)
	return env
}

// Environment returns a private environment with further packages, or skips the test.
func Environment(t testing.TB, name string, packages ...string) setup.Environment {
	t.Helper()
	var log bytes.Buffer
	env, err := setup.PrivateEnvironment(t.Context(), &log, name, packages...)
	if err != nil {
		Skip(t, "cannot install %s: %v\n%s", strings.Join(packages, ", "), err, &log)
	}
	return env
}

// WithTests returns a CPython 3.12 whose library includes its regression suite, Lib/test, or
// skips the test. Builds from source, such as pyenv's, have it; conda's do not.
func WithTests(t testing.TB) stdlib.Installation {
	t.Helper()
	for _, installation := range stdlib.Installations() {
		if _, err := os.Stat(filepath.Join(installation.Library, "test", "test_descr.py")); err == nil {
			return installation
		}
	}
	Skip(t, "no CPython 3.12 with Lib/test is installed; `pyenv install 3.12` gives one")
	return stdlib.Installation{}
}

// Python2 returns the path of a CPython 2.7, or skips the test.
func Python2(t testing.TB) string {
	t.Helper()
	home, _ := os.UserHomeDir()
	var candidates []string
	for _, root := range []string{os.Getenv("PYENV_ROOT"), filepath.Join(home, ".pyenv")} {
		matches, _ := filepath.Glob(filepath.Join(root, "versions", "2.7*", "bin", "python"))
		candidates = append(candidates, matches...)
	}
	for _, python := range append(candidates, "python2.7") {
		if exec.Command(python, "-c", "print 1").Run() == nil {
			return python
		}
	}
	Skip(t, "no CPython 2.7 is installed; `pyenv install 2.7` gives one")
	return ""
}

// Skip skips a test for want of something on this machine, and says so on standard error too.
func Skip(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	fmt.Fprintf(os.Stderr, "SKIPPED %s: %s\n", t.Name(), reason)
	t.Skip(reason)
}
