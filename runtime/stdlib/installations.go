package stdlib

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// An Installation is a CPython 3.12 on this machine.
type Installation struct {
	Library string // the directory that holds enum.py
	Python  string // the interpreter; empty if it is missing
	Patch   int    // the x of 3.12.x; 0 if the headers that tell are missing
}

// Installations lists every CPython 3.12 in a private environment or a usual place, newest first.
func Installations() []Installation {
	return inspect(append(privatePrefixes(), usualPrefixes()...))
}

// ReadyMarker is the file whose presence says that a private environment was made completely.
const ReadyMarker = ".obtype-ready"

// EnvironmentDir returns the place of the private environment called name.
func EnvironmentDir(name string) (string, error) {
	home, err := Home()
	return filepath.Join(home, "envs", name), err
}

func privatePrefixes() []string {
	root, err := EnvironmentDir("")
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(children(root), func(dir string) bool {
		return !exists(filepath.Join(dir, ReadyMarker))
	})
}

func usualPrefixes() []string {
	var prefixes []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue // never take the library from wherever we happen to be
		}
		prefixes = append(prefixes, filepath.Dir(dir), dir)
		if python := filepath.Join(dir, DirName); exists(python) {
			prefixes = append(prefixes, filepath.Dir(filepath.Dir(resolve(python))))
		}
	}
	prefixes = append(prefixes, os.Getenv("CONDA_PREFIX"), "/usr", "/usr/local",
		"/Library/Frameworks/Python.framework/Versions/3.12")
	for _, brew := range []string{"/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"} {
		keg := brew + "/opt/python@3.12"
		prefixes = append(prefixes, keg, keg+"/Frameworks/Python.framework/Versions/3.12")
	}
	collections := []string{
		under("PYENV_ROOT", "versions"),
		under("UV_PYTHON_INSTALL_DIR"),
		under("XDG_DATA_HOME", "uv", "python"),
		under("MAMBA_ROOT_PREFIX", "envs"),
		under("APPDATA", "uv", "python"),
		under("LOCALAPPDATA", "Programs", "Python"),
	}
	if home, err := os.UserHomeDir(); err == nil {
		for _, dir := range []string{".pyenv/versions", ".pyenv/pyenv-win/versions", ".local/share/uv/python", ".local/share/mamba/envs", ".conda/envs"} {
			collections = append(collections, filepath.Join(home, dir))
		}
		for _, conda := range []string{"miniforge3", "miniconda3", "anaconda3", "micromamba"} {
			prefixes = append(prefixes, filepath.Join(home, conda))
			collections = append(collections, filepath.Join(home, conda, "envs"))
		}
	}
	for _, dir := range collections {
		prefixes = append(prefixes, children(dir)...)
	}
	return append(prefixes, under("ProgramFiles", "Python312"))
}

// under joins names onto the directory in an environment variable; it is empty if that is unset.
func under(variable string, names ...string) string {
	root := os.Getenv(variable)
	if root == "" {
		return ""
	}
	return filepath.Join(append([]string{root}, names...)...)
}

func children(dir string) []string {
	entries, _ := os.ReadDir(dir) // most of the places we try do not exist
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(dir, entry.Name())
	}
	return paths
}

// inspect keeps the prefixes that hold a 3.12, newest first and otherwise in the order given.
func inspect(prefixes []string) []Installation {
	var found []Installation
	for _, prefix := range prefixes {
		if !filepath.IsAbs(prefix) {
			continue
		}
		prefix = basePrefix(prefix)
		library := firstOf(prefix, isLibrary, "lib/"+DirName, "lib64/"+DirName, "Lib")
		if library == "" {
			continue
		}
		library = resolve(library)
		if !slices.ContainsFunc(found, func(i Installation) bool { return i.Library == library }) {
			python := firstOf(prefix, exists, "bin/"+DirName, "python.exe")
			found = append(found, Installation{Library: library, Python: python, Patch: patchLevel(prefix)})
		}
	}
	slices.SortStableFunc(found, func(a, b Installation) int { return b.Patch - a.Patch })
	return found
}

// basePrefix maps a virtual environment to the installation it was made from.
func basePrefix(prefix string) string {
	home, ok := setting(filepath.Join(prefix, "pyvenv.cfg"), "home =")
	if !ok {
		return prefix
	}
	if filepath.Base(home) == "bin" {
		return filepath.Dir(home)
	}
	return home
}

func patchLevel(prefix string) int {
	header := firstOf(prefix, exists, "include/"+DirName+"/patchlevel.h", "include/patchlevel.h")
	value, _ := setting(header, "#define PY_MICRO_VERSION")
	patch, _ := strconv.Atoi(value)
	return patch
}

// setting returns the rest of the first line of a file that starts with key.
func setting(path, key string) (string, bool) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", false
	}
	for line := range strings.Lines(string(content)) {
		if rest, ok := strings.CutPrefix(line, key); ok {
			return strings.TrimSpace(rest), true
		}
	}
	return "", false
}

func firstOf(prefix string, accept func(string) bool, names ...string) string {
	for _, name := range names {
		if path := filepath.Join(prefix, name); accept(path) {
			return path
		}
	}
	return ""
}
