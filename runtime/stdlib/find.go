// Package stdlib finds the Python half of CPython 3.12's standard library, which the runtime
// reads at run time. It only looks at files: it never runs a CPython.
package stdlib

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// DirName is what the library's directory is called, in CPython's installations and in ours.
const DirName = "python3.12"

// ErrNotFound names the command that mends a missing library.
var ErrNotFound = errors.New("no Python 3.12 standard library was found; run `obtype install` to get one")

// Find returns the library's directory. It takes, in order: $OBTYPE_STDLIB, the copy that
// travels with this executable, obtype's private environments, and the newest 3.12 installed
// in a usual place.
func Find() (dir string, err error) {
	if dir := os.Getenv("OBTYPE_STDLIB"); dir != "" {
		if !isLibrary(dir) {
			return "", fmt.Errorf("OBTYPE_STDLIB is %s, which is not the standard library of Python 3.12", dir)
		}
		return filepath.Abs(dir)
	}
	if dir, ok := bundled(); ok {
		return dir, nil
	}
	for _, prefixes := range []func() []string{privatePrefixes, usualPrefixes} {
		if found := inspect(prefixes()); len(found) > 0 {
			return found[0].Library, nil
		}
	}
	return "", ErrNotFound
}

// bundled finds the copy beside the executable (an archive, an installed kernel) or under the
// same prefix (a wheel).
func bundled() (string, bool) {
	executable, err := os.Executable()
	if err != nil {
		return "", false
	}
	bin := filepath.Dir(resolve(executable))
	for _, dir := range []string{
		filepath.Join(bin, DirName),
		filepath.Join(bin, "..", "share", "obtype", DirName),
		filepath.Join(bin, "..", "..", "share", "obtype", DirName), // pip --user on Windows
	} {
		if isLibrary(dir) {
			return dir, true
		}
	}
	return "", false
}

// isLibrary tells 3.12 from its neighbours by what it holds: _pydatetime arrived in 3.12,
// and cgi left in 3.13.
func isLibrary(dir string) bool {
	for _, name := range []string{"enum.py", "_pydatetime.py", "cgi.py"} {
		if !exists(filepath.Join(dir, name)) {
			return false
		}
	}
	return true
}

// Home returns the directory for obtype's own data: $OBTYPE_HOME, or the platform's usual place.
func Home() (string, error) {
	if dir := os.Getenv("OBTYPE_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Join(dir, "obtype"), nil
	}
	if runtime.GOOS == "windows" {
		dir, err := os.UserCacheDir() // %LocalAppData%
		return filepath.Join(dir, "obtype"), err
	}
	// Also on macOS, where the space in "Application Support" would break conda's scripts.
	dir, err := os.UserHomeDir()
	return filepath.Join(dir, ".local", "share", "obtype"), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// resolve follows symbolic links where it can.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
