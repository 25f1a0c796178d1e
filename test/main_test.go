// Package test tries the built program as users meet it: from a command line, through real
// Jupyter clients, in a browser, and installed from its packages.
package test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"obtype/test/client"
	"obtype/test/oracle"
)

// obtype is the program under test.
var obtype string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "obtype-test")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if obtype = filepath.Join(dir, "obtype"); runtime.GOOS == "windows" {
		obtype += ".exe"
	}
	if out, err := exec.Command("go", "build", "-trimpath", "-o", obtype, "..").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

// listSources reads the program's directories, once a test is running. Go then caches no result past a change in them.
var listSources = sync.OnceValue(func() error {
	return filepath.WalkDir("..", func(_ string, entry os.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return err
	})
})

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func absolute(t testing.TB, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	must(t, err)
	return path
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

// command prepares a program in an empty directory, with a cap on its time.
func command(t testing.TB, program string, args ...string) *exec.Cmd {
	must(t, listSources())
	ctx, cancel := context.WithTimeout(t.Context(), 5*client.Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // so that servers end their kernels
	cmd.WaitDelay = 10 * time.Second
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "OBTYPE_STDLIB="+oracle.Library(t))
	return cmd
}

// capped is like command for obtype itself, and also caps its memory where the system can.
func capped(t testing.TB, args ...string) *exec.Cmd {
	if runtime.GOOS != "linux" {
		return command(t, obtype, args...)
	}
	return command(t, "sh", append([]string{"-c", `ulimit -v 8000000; exec "$0" "$@"`, obtype}, args...)...)
}

// finish runs a command to its end.
func finish(t testing.TB, cmd *exec.Cmd) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(t, err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// succeed runs a command that must not fail, and returns its output.
func succeed(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	stdout, stderr, status := finish(t, cmd)
	if status != 0 {
		t.Fatalf("%s ended with %d:\n%s\n%s", cmd, status, stdout, stderr)
	}
	return stdout
}

// background starts a command that runs until the test ends, and logs its output on failure.
func background(t testing.TB, cmd *exec.Cmd) (exited <-chan struct{}) {
	t.Helper()
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	must(t, cmd.Start())
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = cmd.Wait() // it is meant to be ended by a signal
	}()
	t.Cleanup(func() {
		if <-done; t.Failed() {
			t.Logf("%s said:\n%.6000s", cmd, &output)
		}
	})
	return done
}

// A kernel is a running `obtype kernel` with a client.
type kernel struct {
	*client.Client
	process *os.Process
	exited  <-chan struct{}
}

func startKernel(t testing.TB, env ...string) kernel {
	t.Helper()
	return startKernelOf(t, "--python=3.12", env...)
}

func startKernelOf(t testing.TB, version string, env ...string) kernel {
	t.Helper()
	connection := client.NewConnection(t)
	content, err := json.Marshal(connection)
	must(t, err)
	cmd := capped(t, "kernel", version, "-f", write(t, filepath.Join(t.TempDir(), "connection.json"), string(content)))
	cmd.Env = append(cmd.Env, env...)
	exited := background(t, cmd)
	return kernel{client.Connect(t, connection), cmd.Process, exited}
}

// privateJupyter returns the variables that keep Jupyter's files under dir, away from the user's.
func privateJupyter(dir string) (env []string) {
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"} {
		env = append(env, name+"="+filepath.Join(dir, name))
	}
	return append(env, "PYTHONDONTWRITEBYTECODE=1")
}

// installKernels registers the kernels for one test, and returns the variables that find them.
func installKernels(t testing.TB) (env []string) {
	t.Helper()
	env = privateJupyter(t.TempDir())
	install := command(t, obtype, "install")
	install.Env = append(install.Env, env...)
	succeed(t, install)
	return env
}
