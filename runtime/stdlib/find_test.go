package stdlib

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// fakeInstallation lays out the files by which a 3.12.patch is known, and returns its library.
func fakeInstallation(t *testing.T, prefix string, patch int) string {
	t.Helper()
	library := filepath.Join(prefix, "lib", DirName)
	for _, name := range []string{"enum.py", "_pydatetime.py", "cgi.py"} {
		write(t, filepath.Join(library, name), "")
	}
	write(t, filepath.Join(prefix, "include", DirName, "patchlevel.h"), fmt.Sprintf("#define PY_MICRO_VERSION   %d\n", patch))
	return resolve(library)
}

func expect(t *testing.T, want string) {
	t.Helper()
	if got, err := Find(); got != want || err != nil {
		t.Fatalf("Find() = %q, %v; want %q", got, err, want)
	}
}

func TestFindOrder(t *testing.T) {
	root := t.TempDir()
	t.Setenv("OBTYPE_STDLIB", "")
	t.Setenv("OBTYPE_HOME", filepath.Join(root, "home"))
	t.Setenv("PYENV_ROOT", filepath.Join(root, "pyenv"))
	older := fakeInstallation(t, filepath.Join(root, "pyenv", "versions", "3.12.99"), 99)
	newer := fakeInstallation(t, filepath.Join(root, "pyenv", "versions", "3.12.100"), 100)
	expect(t, newer)

	environment := filepath.Join(root, "home", "envs", "lab")
	base := fakeInstallation(t, filepath.Join(root, "base"), 1)
	write(t, filepath.Join(environment, "pyvenv.cfg"), "home = "+filepath.Join(root, "base", "bin")+"\n")
	expect(t, newer) // the environment is not finished yet
	write(t, filepath.Join(environment, ReadyMarker), "")
	expect(t, base)

	t.Setenv("OBTYPE_STDLIB", older)
	expect(t, older)
}

func TestAnotherVersionIsRefused(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "enum.py"), "")
	write(t, filepath.Join(dir, "_pydatetime.py"), "")
	t.Setenv("OBTYPE_STDLIB", dir)
	if _, err := Find(); err == nil || !strings.Contains(err.Error(), "OBTYPE_STDLIB") {
		t.Fatalf("Find() gave %v for the library of 3.13", err)
	}
}
