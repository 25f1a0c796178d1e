package test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"obtype/kernel/setup"
	"obtype/test/oracle"
)

// runLesson has a real Jupyter run a lesson on the kernel that env leads it to, in a place with
// no obtype on the PATH, and checks that the library came from under home.
func runLesson(t *testing.T, home string, env ...string) {
	t.Helper()
	cmd := command(t, oracle.Jupyter(t).Program("jupyter-execute"), "--inplace", "lesson.ipynb")
	cmd.Env = slices.Concat(cmd.Env, privateJupyter(t.TempDir()), env, []string{"OBTYPE_STDLIB="})
	lesson := notebookOf(t, "import enum\nclass A(enum.Enum): X = 1", "%mro A", "print(enum.__file__)")
	path := write(t, filepath.Join(cmd.Dir, "lesson.ipynb"), lesson)
	succeed(t, cmd)
	contains(t, read(t, path), "image/svg+xml", filepath.Base(filepath.Dir(home)))
}

func TestAnInstalledKernelOutlivesItsInstaller(t *testing.T) {
	t.Parallel()
	prefix, temporary := t.TempDir(), filepath.Join(t.TempDir(), filepath.Base(obtype))
	must(t, os.WriteFile(temporary, []byte(read(t, obtype)), 0o755))
	succeed(t, command(t, "env", temporary, "install", "--prefix", prefix))
	must(t, os.Remove(temporary))
	runLesson(t, prefix, "JUPYTER_PATH="+filepath.Join(prefix, "share", "jupyter"))

	succeed(t, command(t, obtype, "uninstall", "--prefix", prefix))
	if left, err := os.ReadDir(filepath.Join(prefix, "share", "jupyter", "kernels")); err != nil || len(left) > 0 {
		t.Errorf("uninstall left %v, %v", left, err)
	}
}

func TestInstallCompilesTheUsualModules(t *testing.T) {
	t.Parallel()
	prefix, home := t.TempDir(), t.TempDir()
	entriesAfter := func(program string, args ...string) (entries int) {
		cmd := command(t, program, args...)
		cmd.Env = append(cmd.Env, "HOME="+home, "XDG_CACHE_HOME="+home, "LocalAppData="+home)
		succeed(t, cmd)
		must(t, filepath.WalkDir(home, func(_ string, _ os.DirEntry, err error) error { entries++; return err }))
		return entries
	}
	installed := entriesAfter(obtype, "install", "--prefix", prefix)
	kernel := filepath.Join(prefix, "share", "jupyter", "kernels", "obtype", filepath.Base(obtype))
	if used := entriesAfter(kernel, "run", "-c", "import dataclasses, enum, typing, inspect"); used != installed {
		t.Errorf("the cache had %d entries, and %d after the first imports", installed, used)
	}
}

func TestPackages(t *testing.T) {
	t.Parallel()
	dist := t.TempDir()
	release := command(t, "go", "run", "./kernel/release", "-o", dist, "-targets", runtime.GOOS+"/"+runtime.GOARCH)
	release.Dir = absolute(t, "..")
	archive, wheel, _ := strings.Cut(strings.TrimSpace(succeed(t, release)), "\n")

	t.Run("wheel", func(t *testing.T) {
		venv := setup.Environment{Dir: t.TempDir()}
		succeed(t, command(t, oracle.Python(t), "-m", "venv", venv.Dir))
		succeed(t, command(t, venv.Program("pip"), "install", "--no-index", "--no-compile", "--disable-pip-version-check", wheel))
		runLesson(t, venv.Dir, "JUPYTER_PATH="+filepath.Join(venv.Dir, "share", "jupyter"))
		contains(t, read(t, filepath.Join(venv.Dir, "share", "obtype", "python3.12", "LICENSE.txt")), "PYTHON SOFTWARE FOUNDATION")
	})
	t.Run("archive", func(t *testing.T) {
		succeed(t, command(t, "tar", "-xf", archive, "-C", dist))
		dir := strings.TrimSuffix(strings.TrimSuffix(archive, ".tar.gz"), ".zip")
		run := command(t, filepath.Join(dir, filepath.Base(obtype)), "run", "-c", "import enum; print(enum.__file__)")
		run.Env = append(run.Env, "OBTYPE_STDLIB=")
		contains(t, succeed(t, run), filepath.Base(dir))
	})
}
