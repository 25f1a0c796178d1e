package test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// TestCases runs every program for Python 3 under cases/, as a script and as a cell. The .out
// beside each is what CPython prints. A program that is about being a script says so with a line
// that begins "# Script only:".
func TestCases(t *testing.T) {
	t.Parallel()
	must(t, filepath.WalkDir("cases", func(path string, _ fs.DirEntry, err error) error {

		if name, isOutput := strings.CutSuffix(path, ".out"); isOutput {
			t.Run(filepath.ToSlash(name)[len("cases/"):], func(t *testing.T) {
				t.Parallel()
				testCase(t, absolute(t, name+".py"), read(t, path))
			})
		}
		return err
	}))
}

func testCase(t *testing.T, program, want string) {
	version := "--python=3.12"
	if filepath.Base(filepath.Dir(program)) == "py2" {
		version = "--python=2.7"
	}
	t.Run("script", func(t *testing.T) {
		stdout, stderr, _ := finish(t, capped(t, "run", version, program))
		sameLines(t, stdout, want, stderr)
	})
	if strings.Contains("\n"+read(t, program), "\n# Script only:") {
		return
	}
	t.Run("cell", func(t *testing.T) {
		r := startKernelOf(t, version).Execute(read(t, program))
		sameLines(t, r.Stream("stdout"), want, r.Reply["traceback"])
	})
}

func sameLines(t *testing.T, got, want string, context any) {
	t.Helper()
	const end = "\n(the end)"
	gotLines, wantLines := strings.Split(got+end, "\n"), strings.Split(want+end, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d\n got: %s\nwant: %s\n%v", i+1, gotLines[i], wantLines[i], context)
		}
	}
}
