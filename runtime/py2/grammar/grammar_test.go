package grammar_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"obtype/runtime/compile"
	"obtype/runtime/py2/grammar"
	"obtype/runtime/syntax"
	"obtype/test/oracle"
)

func TestCompilesCPythonsLibrary(t *testing.T) {
	library, err := exec.Command(oracle.Python2(t), "-c", "import os; print os.path.dirname(os.__file__)").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(library)), "*.py"))
	if len(paths) < 100 {
		t.Fatalf("only %d modules in %s", len(paths), library)
	}
	dialect := &compile.Python2{BuildClass: grammar.ClassBuilder, Futures: grammar.Futures, OpenLocals: grammar.HasOpenLocals}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		tree, err := grammar.Parse(string(source), path, syntax.Exec, grammar.Options{Decode: func(s string) (string, error) { return grammar.Widen(s), nil }})
		if err == nil {
			_, err = compile.Compile(tree, path, compile.Options{Python2: dialect})
		}
		if err != nil {
			t.Error(err)
		}
	}
}
