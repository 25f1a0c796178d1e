package setup

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

const template = `{"argv": ["obtype", "kernel", "-f", "{connection_file}"], "display_name": "obtype"}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

func files(t *testing.T, dir string) (names []string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, filepath.ToSlash(strings.TrimPrefix(path, dir))[1:])
		}
		return err
	}))
	return names
}

func TestInstallAndUninstall(t *testing.T) {
	library, kernels := t.TempDir(), t.TempDir()
	for _, name := range []string{"enum.py", "_pydatetime.py", "cgi.py", "LICENSE.txt", "json/tool.py", "test/test_x.py", "site-packages/x.py", "x.pyc"} {
		put(t, filepath.Join(library, name), name)
	}
	t.Setenv("OBTYPE_STDLIB", library)
	put(t, filepath.Join(kernels, "python3", "kernel.json"), "{}")
	put(t, filepath.Join(kernels, "obtype", "notes.txt"), "mine")
	put(t, filepath.Join(kernels, "obtype-py2", "kernel.json"), `{"env": {"A": "b"}}`)
	for range 2 {
		must(t, Install(t.Context(), io.Discard, kernels, []byte(template)))
	}

	var spec struct {
		Argv []string
		Env  map[string]string
	}
	must(t, json.Unmarshal([]byte(read(t, kernels, "obtype-py2", "kernel.json")), &spec))
	if !exists(spec.Argv[0]) || filepath.Dir(spec.Argv[0]) != filepath.Join(kernels, "obtype") ||
		!slices.Contains(spec.Argv, "2.7") || spec.Env["A"] != "b" {
		t.Errorf("the spec is %+v", spec)
	}
	want := []string{".origin", "LICENSE.txt", "_pydatetime.py", "cgi.py", "enum.py", "json/tool.py"}
	if got := files(t, filepath.Join(kernels, "obtype", "python3.12")); !slices.Equal(got, want) {
		t.Errorf("the library's copy holds %q", got)
	}

	for range 2 {
		must(t, Uninstall(io.Discard, kernels))
	}
	if got := files(t, kernels); !slices.Equal(got, []string{"obtype/notes.txt", "python3/kernel.json"}) {
		t.Errorf("uninstall left %q", got)
	}
}

func TestTheCourseNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	put(t, filepath.Join(dir, "01.ipynb"), "my answers")
	first, err := CopyCourse(fstest.MapFS{"01.ipynb": {Data: []byte("one")}, "more/02.ipynb": {Data: []byte("two")}}, dir, io.Discard)
	must(t, err)
	if first != "01.ipynb" || read(t, dir, "01.ipynb") != "my answers" || read(t, dir, "more", "02.ipynb") != "two" {
		t.Errorf("first = %q, files = %q", first, files(t, dir))
	}
}

func TestTheUsersJupyterArgumentsWin(t *testing.T) {
	args := Lab{JupyterArgs: []string{"--notebook-dir=/elsewhere"}}.arguments("/course", "01.ipynb")
	if line := strings.Join(args, " "); strings.Contains(line, "/course") || !strings.Contains(line, "/lab/tree/01.ipynb") {
		t.Errorf("arguments: %s", line)
	}
}

func TestWithoutAnInstallerOneSentenceSaysWhatToInstall(t *testing.T) {
	t.Setenv("OBTYPE_HOME", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	if _, err := (Lab{}).Prepare(t.Context(), io.Discard); !errors.Is(err, ErrNoInstaller) {
		t.Errorf("got %v", err)
	}
}

func TestAnEnvironmentIsMadeOnceByTheFirstInstallerThatWorks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in installers are shell scripts")
	}
	bin := t.TempDir()
	put(t, filepath.Join(bin, "uv"), "#!/bin/sh\necho uv >> "+bin+"/log; exit 1")
	put(t, filepath.Join(bin, "micromamba"), "#!/bin/sh\necho micromamba >> "+bin+"/log; mkdir -p $4/bin; touch $4/bin/python")
	t.Setenv("OBTYPE_HOME", t.TempDir())
	t.Setenv("PATH", bin+":/bin:/usr/bin")
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			if env, err := LabEnvironment(t.Context(), io.Discard); err != nil || !exists(env.Program("python")) {
				t.Errorf("got %v, %v", env, err)
			}
		})
	}
	callers.Wait()
	if log := read(t, bin, "log"); log != "uv\nmicromamba\n" {
		t.Errorf("the installers ran as %q", log)
	}
}
