package compile_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"obtype/runtime/compile"
	"obtype/runtime/syntax"
	"obtype/test/oracle"
)

var full = flag.Bool("full", false, "compare with CPython on its whole library and test suite")

// request is a source to compile, and outcome what comes of it.
type (
	request struct {
		name          string
		Source, Mode  string
		Optimize      int
		TopLevelAwait bool
	}
	outcome struct {
		Unparsable bool
		Code       *description
		Error      string
		Warnings   []string
	}
)

func (r request) compile() (result outcome) {
	mode := map[string]syntax.Mode{"exec": syntax.Exec, "eval": syntax.Eval, "single": syntax.Single}[r.Mode]
	tree, err := syntax.Parse(r.Source, "<test>", mode, syntax.Options{})
	if err != nil {
		return outcome{Error: err.Error()}
	}
	warn := func(w syntax.Warning) bool {
		result.Warnings = append(result.Warnings, fmt.Sprint(w.Line, " ", w.Msg))
		return false
	}
	code, err := compile.Compile(tree, "<test>", compile.Options{Optimize: r.Optimize, TopLevelAwait: r.TopLevelAwait, Warn: warn})
	if fault := (*syntax.Error)(nil); errors.As(err, &fault) {
		result.Error = fmt.Sprintf("%d:%d-%d:%d %s", fault.Line, fault.Offset, fault.EndLine, fault.EndOffset, fault.Msg)
	} else if err != nil {
		result.Error = err.Error()
	} else {
		result.Code = describe(code)
	}
	return result
}

// compareWithCPython fails the test for each request that CPython compiles differently.
func compareWithCPython(t *testing.T, requests []request) {
	t.Helper()
	var input bytes.Buffer
	for _, r := range requests {
		if err := json.NewEncoder(&input).Encode(r); err != nil {
			t.Fatal(err)
		}
	}
	python := exec.CommandContext(t.Context(), oracle.Python(t), "testdata/describe.py")
	python.Stdin, python.Stderr = &input, os.Stderr
	output, err := python.StdoutPipe()
	if err = errors.Join(err, python.Start()); err != nil {
		t.Fatal(err)
	}
	answers, compared, refused := json.NewDecoder(output), 0, 0
	for _, r := range requests {
		var want outcome
		if err := answers.Decode(&want); err != nil {
			t.Fatalf("%s: %v", r.name, err)
		}
		if want.Unparsable {
			continue
		}
		switch got := r.compile(); {
		case got.Error != want.Error || !slices.Equal(got.Warnings, want.Warnings):
			t.Errorf("%s\n got: %s %q\nwant: %s %q", r.name, got.Error, got.Warnings, want.Error, want.Warnings)
		case want.Error != "":
			refused++
		default:
			count, reports := differences(got.Code, want.Code)
			for _, report := range reports {
				t.Errorf("%s: %s", r.name, report)
			}
			compared += count
		}
	}
	if err := python.Wait(); err != nil || compared == 0 {
		t.Errorf("compared %d code objects: %v", compared, err)
	}
	t.Logf("compared %d code objects and %d errors", compared, refused)
}

func pythonFiles(t testing.TB, root string) (requests []request) {
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "site-packages" {
			return fs.SkipDir
		} else if err != nil || !strings.HasSuffix(path, ".py") {
			return err
		}
		source, err := os.ReadFile(path)
		if utf8.Valid(source) {
			requests = append(requests, request{name: path, Source: strings.TrimPrefix(string(source), "\ufeff"), Mode: "exec"})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return requests
}

// variants compiles each source in every way that changes the result.
func variants(sources []string) (requests []request) {
	for _, source := range sources {
		for _, r := range []request{{Mode: "exec"}, {Mode: "eval"}, {Mode: "single", Optimize: 1}, {Mode: "exec", Optimize: 2, TopLevelAwait: true}} {
			r.name, r.Source = fmt.Sprintf("%s -O%d %.400q", r.Mode, r.Optimize, source), source
			requests = append(requests, r)
		}
	}
	return requests
}

// corners returns the programs in testdata/corners.txt, which blank lines separate.
func corners(t testing.TB) []string {
	content, err := os.ReadFile("testdata/corners.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.SplitAfter(string(content), "\n\n")
}

func TestCorners(t *testing.T) { compareWithCPython(t, variants(corners(t))) }

func TestCases(t *testing.T) { compareWithCPython(t, pythonFiles(t, "../../test/cases")) }

func TestLibrary(t *testing.T) {
	var requests []request
	for i, r := range pythonFiles(t, oracle.Library(t)) {
		if *full || i%25 == 0 && !strings.Contains(r.name, "test") {
			requests = append(requests, r)
		}
	}
	compareWithCPython(t, requests)
}

// TestCPythonSuite compiles CPython's tests, and the programs quoted in them.
func TestCPythonSuite(t *testing.T) {
	if !*full {
		t.Skip("needs -full")
	}
	requests := pythonFiles(t, filepath.Join(oracle.WithTests(t).Library, "test"))
	arguments := []string{"testdata/embedded.py"}
	for _, r := range requests {
		if strings.HasPrefix(filepath.Base(r.name), "test_") {
			arguments = append(arguments, r.name)
		}
	}
	output, err := exec.Command(oracle.Python(t), arguments...).Output()
	var quoted []string
	if err = errors.Join(err, json.Unmarshal(output, &quoted)); err != nil {
		t.Fatal(err)
	}
	compareWithCPython(t, append(requests, variants(quoted)...))
}
