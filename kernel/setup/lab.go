package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Lab is what `obtype lab` needs to know.
type Lab struct {
	Kernelspec  []byte // the project's kernel.json
	Course      fs.FS
	Dir         string // where the learner's copy of the course is kept
	JupyterArgs []string
}

// Prepare sets up whatever is missing, and returns the command that opens JupyterLab on the course.
func (lab Lab) Prepare(ctx context.Context, progress io.Writer) (*exec.Cmd, error) {
	dir, err := filepath.Abs(lab.Dir)
	if err != nil {
		return nil, err
	}
	cmd, err := jupyterLab(ctx, progress)
	if err != nil {
		return nil, err
	}
	kernels, err := UserKernels()
	if err != nil {
		return nil, err
	}
	if err := Install(ctx, progress, kernels, lab.Kernelspec); errors.Is(err, errNoLibrary) {
		_, _ = fmt.Fprintln(progress, "Note:", err) // most lessons import nothing
	} else if err != nil {
		return nil, err
	}
	first, err := CopyCourse(lab.Course, dir, progress)
	if err != nil {
		return nil, err
	}
	cmd.Args = append(cmd.Args, lab.arguments(dir, first)...)
	return cmd, nil
}

// arguments adds our settings to the user's, where the user has not spoken: Jupyter refuses repeats.
func (lab Lab) arguments(dir, firstNotebook string) []string {
	var args []string
	unlessGiven := func(arg string, spellings ...string) {
		for _, spelling := range spellings {
			if slices.ContainsFunc(lab.JupyterArgs, func(given string) bool { return strings.Contains(given, spelling) }) {
				return
			}
		}
		args = append(args, arg)
	}
	unlessGiven("--ServerApp.root_dir="+dir, "root_dir", "notebook-dir", "notebook_dir")
	unlessGiven("--LabApp.default_url=/lab/tree/"+firstNotebook, "default_url")
	unlessGiven("--MappingKernelManager.default_kernel_name="+KernelName, "default_kernel_name")
	if os.Geteuid() == 0 { // as in most containers
		unlessGiven("--allow-root", "allow-root", "allow_root")
	}
	return append(args, lab.JupyterArgs...)
}

// jupyterLab returns the JupyterLab on the PATH or beside this program, or else a private one.
func jupyterLab(ctx context.Context, progress io.Writer) (*exec.Cmd, error) {
	candidates := []string{"jupyter-lab"}
	if self, err := os.Executable(); err == nil {
		candidates = append(candidates, filepath.Join(filepath.Dir(self), "jupyter-lab"))
	}
	for _, program := range candidates {
		// A version manager's shim can be on the PATH with nothing behind it.
		if exec.CommandContext(ctx, program, "--version").Run() == nil {
			return exec.Command(program), nil
		}
	}
	env, err := LabEnvironment(ctx, progress)
	if err != nil {
		return nil, fmt.Errorf("JupyterLab is not installed; %w", err)
	}
	return env.Command(context.WithoutCancel(ctx), "jupyter-lab"), nil
}

// CopyCourse adds to dir the files that it lacks, and returns the name of the first notebook.
func CopyCourse(course fs.FS, dir string, progress io.Writer) (first string, err error) {
	err = fs.WalkDir(course, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o755)
		case first == "" && path.Ext(name) == ".ipynb":
			first = name
		}
		content, err := fs.ReadFile(course, name)
		if err != nil {
			return err
		}
		return writeNew(target, content)
	})
	if err == nil {
		_, _ = fmt.Fprintf(progress, "Your notebooks are in %s\n", dir)
	}
	return first, err
}

// writeNew creates a file, unless there is one: that is the learner's work.
func writeNew(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // or half a notebook would be kept for ever
	}
	return err
}
