package setup

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Version is the version of obtype.
const Version = "0.1.0"

// The names by which Jupyter knows the two kernels.
const (
	KernelName    = "obtype"
	Py2KernelName = "obtype-py2"
)

//go:embed logo.svg
var logo []byte

// Kernelspec returns the files of one kernel's directory, by name. It starts from the project's
// kernel.json, and has the kernel run program. Settings, such as "env", are added to the spec.
func Kernelspec(template []byte, name, program string, settings map[string]any) (map[string][]byte, error) {
	var spec map[string]any
	if err := json.Unmarshal(template, &spec); err != nil {
		return nil, fmt.Errorf("kernel.json: %w", err)
	}
	argv, _ := spec["argv"].([]any)
	if len(argv) == 0 {
		return nil, fmt.Errorf("kernel.json has no argv")
	}
	argv[0] = program
	if name == Py2KernelName {
		spec["argv"] = slices.Concat(argv, []any{"--python", "2.7"})
		spec["display_name"] = "Python 2.7 (obtype)"
	}
	maps.Copy(spec, settings)
	content, err := json.MarshalIndent(spec, "", "  ")
	return map[string][]byte{"kernel.json": append(content, '\n'), "logo-svg.svg": logo}, err
}

// UserKernels returns the directory where Jupyter looks for this user's kernels.
func UserKernels() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(filepath.Join(dir, "kernels"))
	}
	home, err := os.UserHomeDir()
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case runtime.GOOS == "windows":
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, "jupyter", "kernels"), err
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Jupyter", "kernels"), err
	case xdg != "":
		return filepath.Join(xdg, "jupyter", "kernels"), nil
	}
	return filepath.Join(home, ".local", "share", "jupyter", "kernels"), err
}

// PrefixKernels returns the directory where a Jupyter installed under prefix looks for kernels.
func PrefixKernels(prefix string) (string, error) {
	return filepath.Abs(filepath.Join(prefix, "share", "jupyter", "kernels"))
}

// SysPrefix returns sys.prefix of the Python on the PATH: the active environment.
func SysPrefix() (string, error) {
	for _, python := range []string{"python", "python3"} {
		cmd := exec.Command(python, "-c", "import sys; print(sys.prefix)")
		cmd.Env = append(os.Environ(), "PYTHONIOENCODING=utf-8")
		if prefix, err := cmd.Output(); err == nil {
			return strings.TrimSpace(string(prefix)), nil
		}
	}
	return "", fmt.Errorf("--sys-prefix needs a python on the PATH; activate the environment, or use --prefix DIR")
}
