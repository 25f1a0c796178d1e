package test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"obtype/test/oracle"
)

func TestRunBehavesAsPythonDoes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "args.py"), "import sys\nprint(__name__, sys.argv[1:])")
	write(t, filepath.Join(dir, "fails.py"), "def f(x):\n    return 1 + x / 0\nprint('before')\nf(1)\n")
	write(t, filepath.Join(dir, "windows.py"), "\ufeffprint('''类\r\n''')\r\n")
	write(t, filepath.Join(dir, "typo.py"), "print（1）\n")
	for _, args := range [][]string{
		{"args.py", "-c", "--help", "--", "类"},
		{"-m", "args", "-o", "x"},
		{"-c", "import sys; print(sys.argv, input()); sys.exit(3)", "--python"},
		{"-c", "raise SystemExit('why')"},
		{"fails.py"},
		{"windows.py"},
		{"typo.py"},
		{"-", "x"},
	} {
		var results [2][3]any
		for i, argv := range [][]string{{oracle.Python(t), "-B"}, {obtype, "run"}} {
			cmd := command(t, argv[0], append(argv[1:], args...)...)
			cmd.Dir, cmd.Stdin = dir, strings.NewReader("print('typed')\n")
			results[i][0], results[i][1], results[i][2] = finish(t, cmd)
		}
		if results[0] != results[1] {
			t.Errorf("%q\n got: %#v\nwant: %#v", args, results[1], results[0])
		}
	}
}

func TestAHashSeedMakesSetsRepeatable(t *testing.T) {
	t.Parallel()
	order := func(seed string) string {
		cmd := command(t, obtype, "run", "-c", "print({'元类' * n for n in range(40)})")
		cmd.Env = append(cmd.Environ(), "PYTHONHASHSEED="+seed)
		stdout, _, _ := finish(t, cmd)
		return stdout
	}
	if first := order("0"); first != order("0") || first == order("1") {
		t.Error("the order does not follow the seed")
	}
	if first := order("random"); first == order("random") {
		t.Error("the order is not random")
	}
}

func TestMistakesOnTheCommandLineAreNamed(t *testing.T) {
	t.Parallel()
	old := write(t, filepath.Join(t.TempDir(), "old.ipynb"), `{"nbformat": 3}`)
	for _, c := range [][]string{
		{"missing.py", "run", "missing.py"},
		{"nbformat 3", "run", old},
		{"notebook", "run", "-o", "out.ipynb", "-c", "1"},
		{"3.9", "run", "--python", "3.9", "-c", "1"},
		{"missing.json", "kernel", "-f", "missing.json"},
		{"--user", "install", "--user", "--prefix", "x"},
		{"-f", "kernel"},
		{"-c CODE", "run"},
		{"-o", "run", "-o"},
		{"extra", "run", old, "extra"},
		{"extra", "course", t.TempDir(), "extra"},
		{"instal", "instal"},
		{"--colour", "--colour"},
	} {
		if _, stderr, status := finish(t, command(t, obtype, c[1:]...)); status == 0 || !strings.Contains(stderr, c[0]) {
			t.Errorf("%q ended with %d: %s", c[1:], status, stderr)
		}
	}
}

func TestThePromptReadsAPipe(t *testing.T) {
	t.Parallel()
	cmd := command(t, obtype)
	cmd.Stdin = strings.NewReader("class A:\n    x = 1\n\n    y = 2\nA.y\n1 / 0\n%mro A\nif A:\n    print('last')")
	stdout, stderr, status := finish(t, cmd)
	contains(t, stdout, "2\n", "object", "last\n")
	if contains(t, stderr, "ZeroDivisionError: division by zero"); status != 1 || strings.Contains(stderr, "\x1b") {
		t.Errorf("status %d, %q", status, stderr)
	}
}

// notebookOf returns a notebook with these code cells.
func notebookOf(t testing.TB, sources ...string) string {
	var cells []any
	for i, source := range sources {
		cells = append(cells, map[string]any{
			"cell_type": "code", "id": string(rune('a' + i)), "metadata": map[string]any{},
			"source": source, "outputs": []any{}, "execution_count": nil,
		})
	}
	content, err := json.Marshal(map[string]any{
		"nbformat": 4, "nbformat_minor": 5, "cells": cells,
		"metadata": map[string]any{"kernelspec": map[string]any{"name": "obtype", "display_name": "obtype"}},
	})
	must(t, err)
	return string(content)
}

func TestRunningANotebook(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "beside.py"), "x = 'imported'")
	original := notebookOf(t, "import beside; print(beside.x)", "class 类: pass\n%mro 类", "6 * 7", "1 / 0", "print('after')")
	original = strings.Replace(original, `"kernelspec"`, `"mine":{"big":12345678901234567890,"exact":1.10,"NaN":[NaN,-Infinity],"odd":"\ud800<"},"kernelspec"`, 1)
	lesson, saved := write(t, filepath.Join(dir, "lesson.ipynb"), original), filepath.Join(dir, "saved.ipynb")

	stdout, stderr, status := finish(t, command(t, obtype, "run", lesson))
	contains(t, stdout, "imported\n", "类", "42\n")
	contains(t, stderr, "ZeroDivisionError", "In[4]")
	if status != 1 || strings.Contains(stdout, "after") || read(t, lesson) != original {
		t.Errorf("status %d, output %q", status, stdout)
	}

	succeed(t, command(t, obtype, "run", lesson, "-o", saved, "--allow-errors"))
	contains(t, read(t, saved), "12345678901234567890", "1.10", `"NaN": [`, "NaN,", "-Infinity", `"\ud800<"`, "image/svg+xml", `"after\n"`, `"execution_count": 5`)
	validate := "import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))"
	succeed(t, command(t, oracle.Jupyter(t).Program("python"), "-c", validate, saved))
	if entries, _ := os.ReadDir(dir); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
}
