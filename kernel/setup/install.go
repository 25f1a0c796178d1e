package setup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"obtype/kernel/atomicfile"
	"obtype/runtime/stdlib"
)

// manifest is the file in a kernel's directory that lists what Install put there.
const manifest = ".installed-by-obtype"

var errNoLibrary = errors.New("the kernels run, but have no standard library to import from")

// Install registers both kernels in a directory of kernelspecs. The first gets a copy of this
// executable and of the library, so that they work when the originals are gone, and for any user.
func Install(ctx context.Context, progress io.Writer, kernels string, template []byte) error {
	home := filepath.Join(kernels, KernelName)
	if err := os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	program := installedProgram(kernels)
	if err := copyExecutable(program); err != nil {
		return err
	}
	if err := register(kernels, KernelName, template, program, filepath.Base(program), stdlib.DirName); err != nil {
		return err
	}
	if err := register(kernels, Py2KernelName, template, program); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(progress, "Registered the kernels %s and %s in %s\n", KernelName, Py2KernelName, kernels)
	library, err := Library(ctx, progress)
	if err != nil {
		return fmt.Errorf("%w; %w", errNoLibrary, err)
	}
	return copyLibrary(library, filepath.Join(home, stdlib.DirName))
}

func installedProgram(kernels string) string {
	program := filepath.Join(kernels, KernelName, "obtype")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	return program
}

// Precompile has the installed kernel compile the modules that lessons import, so that a learner's first import is as quick as later ones.
func Precompile(ctx context.Context, kernels string) {
	const usual = "abc, collections.abc, contextlib, copy, dataclasses, dis, enum, functools, inspect, json, pickle, pydoc, random, traceback, typing, weakref"
	_ = exec.CommandContext(ctx, installedProgram(kernels), "run", "-I", "-c", "import "+usual).Run() // if it fails, they are compiled when needed
}

func copyExecutable(target string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	content, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	if existing, err := os.ReadFile(target); err == nil && bytes.Equal(existing, content) {
		return nil
	}
	return atomicfile.Write(target, content, 0o755)
}

// register writes one kernelspec, and its manifest: the spec's files and the others named.
func register(kernels, name string, template []byte, program string, others ...string) error {
	dir := filepath.Join(kernels, name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	files, err := Kernelspec(template, name, program, userSettings(dir))
	if err != nil {
		return err
	}
	files[manifest] = []byte(strings.Join(append(slices.Sorted(maps.Keys(files)), others...), "\n"))
	for name, content := range files {
		if err := atomicfile.Write(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// userSettings returns what a user may have added to an installed kernel.json.
func userSettings(dir string) map[string]any {
	var spec map[string]any
	content, _ := os.ReadFile(filepath.Join(dir, "kernel.json"))
	if json.Unmarshal(content, &spec) != nil || spec["env"] == nil {
		return nil
	}
	return map[string]any{"env": spec["env"]}
}

// Uninstall removes what Install put in a directory of kernelspecs, and nothing else.
func Uninstall(progress io.Writer, kernels string) error {
	for _, name := range []string{KernelName, Py2KernelName} {
		dir := filepath.Join(kernels, name)
		listed, err := os.ReadFile(filepath.Join(dir, manifest))
		if os.IsNotExist(err) {
			_, _ = fmt.Fprintf(progress, "`obtype install` has put no kernel in %s\n", dir)
			continue
		} else if err != nil {
			return err
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		ours := append(strings.Split(string(listed), "\n"), manifest)
		for _, entry := range slices.Backward(entries) { // the manifest goes last
			if slices.Contains(ours, entry.Name()) {
				if err := os.RemoveAll(filepath.Join(dir, entry.Name())); err != nil {
					return err
				}
			}
		}
		_ = os.Remove(dir) // fails, rightly, if the user keeps something there
		_, _ = fmt.Fprintf(progress, "Removed the kernel %s from %s\n", name, kernels)
	}
	return nil
}
