package setup

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// unusable lists what a copy of the library leaves out: tests, other people's packages, and
// programs that need CPython itself or Tk. It also leaves out the records of how that CPython was built.
var unusable = []string{
	"test", "site-packages", "dist-packages", "sitecustomize.py", "ensurepip", "venv", "lib2to3",
	"idlelib", "tkinter", "turtledemo", "turtle.py",
}

// LibraryFiles calls visit for each file that a copy of CPython's library needs: the Python
// sources, and their licence. Names are relative, with forward slashes.
func LibraryFiles(library string, visit func(name string, content []byte) error) error {
	const licence = "LICENSE.txt"
	for _, dir := range []string{library, filepath.Dir(library)} { // the second on Windows
		if content, err := os.ReadFile(filepath.Join(dir, licence)); err == nil {
			if err := visit(licence, content); err != nil {
				return err
			}
			break
		}
	}
	root := os.DirFS(library)
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		skip := slices.Contains(unusable, name) || strings.HasPrefix(name, "config-") || strings.HasPrefix(name, "_sysconfigdata")
		switch {
		case err != nil:
			return err
		case skip && entry.IsDir():
			return fs.SkipDir
		case skip || entry.IsDir() || path.Ext(name) != ".py":
			return nil
		}
		content, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}

// copyLibrary makes target a copy of library, unless it is that already.
func copyLibrary(library, target string) error {
	source, err := os.Stat(library)
	if err != nil {
		return err
	}
	if existing, err := os.Stat(target); err == nil && os.SameFile(source, existing) {
		return nil
	}
	const originFile = ".origin"
	origin := fmt.Sprintln(library, source.ModTime().UnixNano())
	if recorded, _ := os.ReadFile(filepath.Join(target, originFile)); string(recorded) == origin {
		return nil
	}
	fresh := target + ".new"
	write := func(name string, content []byte) error {
		file := filepath.Join(fresh, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, content, 0o644)
	}
	if err := os.RemoveAll(fresh); err != nil {
		return err
	}
	if err := LibraryFiles(library, write); err != nil {
		return err
	}
	if err := write(originFile, []byte(origin)); err != nil {
		return err
	}
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	return os.Rename(fresh, target)
}
