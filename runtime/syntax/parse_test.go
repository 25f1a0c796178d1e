package syntax_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"obtype/runtime/syntax"
	"obtype/test/oracle"
)

func failure(t *testing.T, source string, mode syntax.Mode, options syntax.Options) *syntax.Error {
	t.Helper()
	_, err := syntax.Parse(source, "<test>", mode, options)
	e, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		t.Fatalf("%.40q: got %v, want an error", source, err)
	}
	return e
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, unit := range []string{"-", "not ", "x**", "lambda:", "lambda a=", "a if b else ", "(", "f'{", "[x for x in ", "a ", "a b,", "(a+b*"} {
		_ = failure(t, strings.Repeat(unit, 100000)+"x x", syntax.Exec, syntax.Options{})
	}
	if e := failure(t, "if a: b\n"+strings.Repeat("elif a: b\n", 10000), syntax.Exec, syntax.Options{}); e.Kind != syntax.TooDeep {
		t.Errorf("got %v", e)
	}
}

func TestErrorsInNestedBracketsAreFoundQuickly(t *testing.T) {
	for _, pair := range [][2]string{{"(a+b*", ")"}, {"f(a, k=", ")"}, {"{a: ", "}"}, {"[x for x in ", "]"}, {"x[", "]"}, {"(lambda a=", ":0)"}, {"f'{", "}'"}, {"f(*", ")"}} {
		_ = failure(t, strings.Repeat(pair[0], 90)+"a ?"+strings.Repeat(pair[1], 90), syntax.Exec, syntax.Options{})
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "if a:\n    b = '''x\ny'''\n"
	want := describe(program{Source: clean, Mode: "exec"})
	for _, source := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), clean + "\f", strings.TrimSpace(clean)} {
		if got := describe(program{Source: source, Mode: "exec"}); got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
	for source, want := range map[string]string{"a\x00": "null bytes", "\n'\xd6\xd0'": `'\xd6' in file <test> on line 2`} {
		if e := failure(t, source, syntax.Exec, syntax.Options{}); !strings.Contains(e.Msg, want) {
			t.Errorf("%q: got %v", source, e)
		}
	}
}

func TestEncoding(t *testing.T) {
	for source, want := range map[string]string{
		"":                                   "utf-8",
		"# -*- coding: gbk -*-":              "gbk",
		"#!/bin/python\r\n# coding=Latin_1":  "iso-8859-1",
		"x = 1\n# coding: gbk":               "utf-8",
		"\n\n# coding: gbk":                  "utf-8",
		"\uFEFF# decoding coding: utf-8-dos": "utf-8",
		"\uFEFF# coding: gbk":                "",
	} {
		if got, err := syntax.Encoding(source); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestIncomplete(t *testing.T) {
	for source, want := range map[string]bool{"if a:": true, "f(1,": true, "'''a": true, "a \\": true, "a +": false, "'a": false, "a b": false} {
		if got := failure(t, source, syntax.Exec, syntax.Options{}).Incomplete; got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}

func TestWarningsCanBecomeErrors(t *testing.T) {
	options := syntax.Options{Warn: func(syntax.Warning) bool { return true }}
	for source, want := range map[string]string{`'\d'`: `invalid escape sequence '\d'`, "1if a else b": "invalid decimal literal"} {
		if got := failure(t, source, syntax.Exec, options).Msg; got != want {
			t.Errorf("%q: got %q", source, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, source := range samples(f) {
		f.Add(source, uint8(i))
	}
	f.Fuzz(func(t *testing.T, source string, bits uint8) {
		options := syntax.Options{TypeComments: bits&4 != 0, DontImplyDedent: bits&8 != 0, AllowIncomplete: bits&16 != 0}
		root, err := syntax.Parse(source, "<fuzz>", syntax.Mode(bits&3), options)
		if (root == nil) == (err == nil) {
			t.Fatalf("got %v and %v", root, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	source := read(b, filepath.Join(oracle.Library(b), "inspect.py"))
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := syntax.Parse(source, "inspect.py", syntax.Exec, syntax.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
