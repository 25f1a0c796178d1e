package importer

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/stdlib"
	"obtype/runtime/text"
	"obtype/runtime/types/exceptions"
)

// A finding is what a search of the path turned up.
type finding struct {
	file      string   // a source file
	dirs      []string // the __path__ of a package; with no file, of a namespace package
	extension string   // a compiled module, which cannot be run
	unusual   bool     // only importlib can tell
}

// search looks for a module, by the last part of its name, along a path.
func (s *state) search(t *object.Thread, path object.Value, name string) (found finding, err error) {
	entries, err := t.Collect(path)
	if err != nil {
		return found, err
	}
	if name, err = codec.FSEncode(t, t.NewStr(name)); err != nil || name == "" || strings.ContainsAny(name, "/\\\x00") {
		return found, nil
	}
	var stems []string
	for _, entry := range entries {
		if entry.Kind() != object.KindStr {
			continue
		}
		if s.hasForeignFinder(t, entry.Str()) {
			return finding{unusual: true}, nil
		}
		dir, err := codec.FSEncode(t, entry.Str())
		if err != nil {
			return found, err
		}
		if dir, err = filepath.Abs(dir); err != nil {
			continue // the working directory is gone
		}
		stem := filepath.Join(dir, name)
		info, err := os.Stat(stem)
		isPackage := err == nil && info.IsDir() && hasExactCase(stem)
		switch init := filepath.Join(stem, "__init__.py"); {
		case isPackage && isFile(init):
			return finding{file: init, dirs: []string{stem}}, nil
		case isFile(stem+".py") && hasExactCase(stem+".py"):
			return finding{file: stem + ".py"}, nil
		case isPackage:
			found.dirs = append(found.dirs, stem)
		case s.ready() && !s.importingZip && errors.Is(err, syscall.ENOTDIR) && leadsIntoFile(dir):
			return finding{unusual: true}, nil
		}
		stems = append(stems, stem)
	}
	for _, stem := range stems {
		for _, suffix := range extensionSuffixes() {
			if isFile(stem + suffix) {
				return finding{extension: stem + suffix}, nil
			}
		}
	}
	found.unusual = s.ready() && found.dirs != nil
	return found, nil
}

// isFrozen reports whether CPython has the module inside itself, or loads it before
// any program. A learner's own abc.py or io.py cannot stand in for such a module.
func (s *state) isFrozen(name string) bool {
	switch name {
	case "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath", "runpy", "site", "stat", "zipimport", "_collections_abc", "_sitebuiltins":
		return s.library != ""
	}
	return false
}

func (s *state) hasForeignFinder(t *object.Thread, entry *object.Str) bool {
	cache := t.Sys.GetString("path_importer_cache")
	if !s.ready() || cache.Kind() != object.KindDict {
		return false
	}
	finder := cache.Dict().GetStr(entry)
	return !finder.IsNilOrNone() && t.TypeOf(finder).Name != "FileFinder"
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func leadsIntoFile(path string) bool {
	for ; !isFile(path); path = filepath.Dir(path) {
		if isDir(path) || path == filepath.Dir(path) {
			return false
		}
	}
	return true
}

// hasExactCase keeps "import Queue" from finding queue.py where the file system would.
func hasExactCase(path string) bool {
	if runtime.GOOS == "linux" {
		return true
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // none if that fails
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == filepath.Base(path) })
}

// extensionSuffixes are the endings of CPython's compiled modules on this platform.
func extensionSuffixes() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{".cp312-win_" + runtime.GOARCH + ".pyd", ".pyd"}
	case "darwin":
		return []string{".cpython-312-darwin.so", ".abi3.so", ".so"}
	}
	machine := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	return []string{".cpython-312-" + machine + "-linux-gnu.so", ".abi3.so", ".so"}
}

func refuseExtension(t *object.Thread, name, file object.Value) error {
	message := t.ReprOr(name) + " is a C extension, and obtype cannot load those; use CPython for it"
	return exceptions.RaiseImportError(t, object.ImportError, message, name, file, object.Nil)
}

// Modules whose absence deserves an explanation, or would be no surprise.
const (
	builtOnExtensions = "PIL cv2 jax lxml matplotlib numba numpy pandas polars pyarrow pydantic_core scipy seaborn sklearn tensorflow torch"
	onlyOnWindows     = "_msi _overlapped _winapi msvcrt nt winreg winsound"
	onlyOnUnix        = "_crypt _curses _posixshmem _posixsubprocess fcntl grp nis posix pwd readline resource spwd syslog termios"
)

func (s *state) notFound(t *object.Thread, name *object.Str) error {
	foreign := onlyOnWindows
	if runtime.GOOS == "windows" {
		foreign = onlyOnUnix
	}
	message := "No module named " + text.Quote(name.S)
	switch {
	case slices.Contains(strings.Fields(builtOnExtensions), name.S):
		message += ": it is built on C extensions, and obtype cannot load those; use CPython for it"
	case !stdlib.IsModule(name.S) || slices.Contains(strings.Fields(foreign), name.S):
	case s.libraryErr != nil:
		message += ": " + s.libraryErr.Error()
	case !isDir(filepath.Join(s.library, name.S)) && !isFile(filepath.Join(s.library, name.S+".py")):
		message += ": obtype does not provide this part of CPython"
	}
	return missing(t, name, message)
}

func missing(t *object.Thread, name *object.Str, message string) error {
	return exceptions.RaiseImportError(t, object.ModuleNotFoundError, message, name.Value(), object.Nil, object.Nil)
}

func isNotFound(t *object.Thread, err error, name string) bool {
	if !t.Matches(err, object.ModuleNotFoundError) {
		return false
	}
	named := *err.(*object.Exception).Slot(exceptions.ImportErrorName)
	return named.Kind() == object.KindStr && named.Str().S == name
}
