package test

import (
	"fmt"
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
