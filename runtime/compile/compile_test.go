package compile_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile"
	"obtype/runtime/syntax"
	"obtype/test/oracle"
)

func compileSource(source string, options compile.Options) (*bytecode.Code, error) {
	tree, err := syntax.Parse(source, "<test>", syntax.Exec, syntax.Options{})
	if err != nil {
		return nil, err
	}
	return compile.Compile(tree, "<test>", options)
}

func TestDeepTreesAreRefused(t *testing.T) {
	for _, link := range []string{"+a", ".a", "()", "[0]"} {
		if _, err := compileSource("a"+strings.Repeat(link, 5000), compile.Options{}); err != nil {
			t.Errorf("5,000 times %s: %v", link, err)
		}
		if _, err := compileSource("a"+strings.Repeat(link, 100000), compile.Options{}); !errors.Is(err, compile.ErrTooDeep) {
			t.Errorf("100,000 times %s: %v", link, err)
		}
	}
}

func TestEscalatedWarningQuotesItsLine(t *testing.T) {
	const source = "x = 1\r\nx is 1\r\n"
	_, err := compileSource(source, compile.Options{Source: source, Warn: func(syntax.Warning) bool { return true }})
	var fault *syntax.Error
	if !errors.As(err, &fault) || fault.Text != "x is 1\n" || !strings.HasPrefix(fault.Msg, `"is" with 'int' literal`) {
		t.Errorf("got %#v", err)
	}
}

// checkStack fails unless every path agrees on the depth of the stack, and stays within its size.
func checkStack(t *testing.T, code *bytecode.Code) {
	instructions, depths := code.Instructions(), map[int]int{0: 0}
	reach := func(offset, depth int) {
		if known, ok := depths[offset]; ok && known != depth || depth < 0 || depth > code.StackSize {
			t.Fatalf("%s: depth %d at offset %d", code.Name, depth, offset)
		}
		depths[offset] = depth
	}
	for _, handler := range code.Handlers() {
		if handler.Lasti {
			handler.Depth++
		}
		reach(handler.Target, handler.Depth+1)
	}
	for i, in := range instructions {
		depth, reached := depths[in.Start]
		if !reached {
			continue
		}
		if depth += in.Op.StackEffect(in.Arg); in.Op == bytecode.ReturnGenerator {
			depth++
		}
		if in.Op.IsJump() {
			reach(in.Target, depth)
		}
		if in.Op.FallsThrough() {
			reach(instructions[i+1].Start, depth)
		}
	}
	for _, value := range code.Consts {
		if inner, ok := value.(*bytecode.Code); ok {
			checkStack(t, inner)
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, source := range corners(f) {
		f.Add(source, false)
	}
	f.Fuzz(func(t *testing.T, source string, topLevelAwait bool) {
		if code, err := compileSource(source, compile.Options{TopLevelAwait: topLevelAwait}); err == nil {
			checkStack(t, code)
		}
	})
}

// BenchmarkCompile includes parsing. The rates for cells of different lengths should agree.
func BenchmarkCompile(b *testing.B) {
	typing, err := os.ReadFile(filepath.Join(oracle.Library(b), "typing.py"))
	if err != nil {
		b.Fatal(err)
	}
	const tenLines = "try:\n x = [i for i in y]\nexcept E:\n pass\nif x:\n f(1)\nelse:\n g()\ndef f(a):\n return a\n"
	for _, input := range []struct{ name, source string }{
		{"typing", string(typing)},
		{"1000 lines", strings.Repeat(tenLines, 100)},
		{"100000 lines", strings.Repeat(tenLines, 10000)},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.source)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := compileSource(input.source, compile.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
