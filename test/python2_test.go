package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPython2BesidePython3(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	k.Execute("x = 'three'")
	k.Execute("%%py2\nx = '中文'")
	contains(t, k.Execute("%%py2\nprint x, len(x), 7 / 2").Stream("stdout"), "中文 6 3\n")
	contains(t, k.Execute("print(x)").Stream("stdout"), "three\n")
	for code, want := range map[string]string{
		"%%py2\nraise ValueError('错')": "错",
		"%%py2\nimport socket":         "No module named socket (obtype's Python 2.7 has only",
		"%%py2\n{}.viewkeys()":         "obtype does not support dict.viewkeys in Python 2.7",
		"%%py2\nopen('f')":             "obtype does not support the built-in open in Python 2.7",
	} {
		contains(t, fmt.Sprint(k.Execute(code).Reply["evalue"]), want)
	}
}

func TestCompare(t *testing.T) {
	t.Parallel()
	prompt := capped(t, "prompt")
	prompt.Stdin = strings.NewReader("%%compare\nclass A: pass\nclass B(A): pass\nclass C(A): pass\nclass D(B, C): pass\nprint(7 / 2)\n\n")
	contains(t, strings.Join(strings.Fields(succeed(t, prompt)), " "), "prints 3 ≠ 3.5", "D → B → A → C ≠ D → B → C → A → object")
}

func TestPython2WritesUnicodeInTheEncodingAskedFor(t *testing.T) {
	t.Parallel()
	program := capped(t, "run", "--python=2.7", "-c", `import sys; print sys.stdout.encoding, u"\u4e2d\U0001f600"`)
	program.Env = append(program.Environ(), "PYTHONIOENCODING=gbk:replace")
	contains(t, succeed(t, program), "gbk \xd6\xd0?\n")
}

func TestPython2LoopsOverStandardInput(t *testing.T) {
	t.Parallel()
	program := capped(t, "run", "--python=2.7", "-c", "import sys\nfor line in sys.stdin: break\nprint [line, next(sys.stdin)], list(sys.stdin), sys.stdin.readlines()")
	program.Stdin = strings.NewReader("a\n\n中")
	contains(t, succeed(t, program), `['a\n', '\n'] ['\xe4\xb8\xad'] []`)
}

func TestPython2EndsQuietlyWithAStreamThatCannotFlush(t *testing.T) {
	t.Parallel()
	const program = "import sys\nclass Quiet:\n def write(self, text): pass\n def __del__(self): print 'end'\nkept = Quiet(); sys.stdout = Quiet()"
	if stdout, stderr, status := finish(t, capped(t, "run", "--python=2.7", "-c", program)); stdout != "end\nend\n" || stderr != "" || status != 0 {
		t.Errorf("ended with %d: %q, %q", status, stdout, stderr)
	}
}

func TestPython2PointsAtSlipsInAScript(t *testing.T) {
	t.Parallel()
	for program, want := range map[string]string{
		"class A(object)\n":    "line 1\n    class A(object)\n                  ^\nSyntaxError: invalid syntax\n",
		"x = 1\n  y = 2\n":     "line 2\n    y = 2\n    ^\nIndentationError: unexpected indent\n",
		"\n# coding: uft-8\n":  "line 2\nSyntaxError: encoding problem: uft-8\n",
		"print (1\n":           "line 2\n    \n            ^\nSyntaxError: invalid syntax\n",
		"def f():\n":           "line 2\n    \n            ^\nIndentationError: expected an indented block\n",
		"assert (False, '')\n": ":1: SyntaxWarning: assertion is always true, perhaps remove parentheses?\n",
		"import atexit\natexit.register(lambda: 1 / 0)\n": "Error in atexit._run_exitfuncs:\nTraceback",
	} {
		script := filepath.Join(t.TempDir(), "slip.py")
		must(t, os.WriteFile(script, []byte(program), 0o600))
		_, stderr, _ := finish(t, capped(t, "run", "--python=2.7", script))
		contains(t, stderr, want)
	}
}
