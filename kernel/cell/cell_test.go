package cell

import (
	"reflect"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for code, want := range map[string]string{
		"\ufeffa = 1\r\nb\r\n":                         "a = 1\nb\n",
		"\n    if a:\n        b\n    c":                "\nif a:\n    b\nc",
		"    # note\nif a:\n    b":                     "    # note\nif a:\n    b",
		">>> class A:\n...     x = 1\n...\n>>> A.x\n1": "class A:\n    x = 1\n\nA.x\n",
		"  >>> f(1,\n  ...   2)\n  <A object>":         "f(1,\n  2)\n",
		">>> 1/0\nTraceback (most recent call last):\n  ...\nZeroDivisionError: it's\n>>> 2": "1/0\n\n\n\n2",
		">>> class A:\n\tx = 1\n\n>>> A\n<class 'A'>":                                        "class A:\n\tx = 1\n\nA\n",
		">>> for i in a:\n...     print(i)\n...\n  1":                                        "for i in a:\n    print(i)\n\n",
		">>> x = 1\nprint(x)":                               "x = 1\nprint(x)",
		">>> c.x = 1\nsetting x":                            "c.x = 1\n",
		"class A: pass\n>>> A()\n<A>":                       "class A: pass\nA()\n",
		"In [1]: if a:\n   ...:     b\n   ...: \nOut[1]: 3": "if a:\n    b\n\n",
		"def f():\n    '''\n    >>> f()\n    1\n    '''":    "def f():\n    '''\n    >>> f()\n    1\n    '''",
		"'''\n>>> f()\n1\n%mro\n'''\n...":                   "'''\n>>> f()\n1\n%mro\n'''\n...",

		"%mro 类, B":                `@.run_line_magic(u"mro", u"\u7c7b, B")`,
		"for c in a:\n  %mro c\nb": "for c in a:\n  @.run_line_magic(u\"mro\", u\"c\")\nb",
		"!echo it's \\\n  a\n%pwd": "@.system(u\"echo it's    a\")\n\n@.run_line_magic(u\"pwd\", u\"\")",
		"a, b = !ls":               `a, b = @.getoutput(u"ls")`,
		"a = %pwd":                 `a = @.run_line_magic(u"pwd", u"")`,
		"a.b??":                    `@.run_line_magic(u"pinfo2", u"a.b")`,
		"(1).__add__?":             `@.run_line_magic(u"pinfo", u"(1).__add__")`,
		"print('a?')?":             "print('a?')?",
		"?len":                     `@.run_line_magic(u"pinfo", u"len")`,
		"%%build?":                 `@.run_line_magic(u"pinfo", u"%%build")`,
		"a = (b\n% c\n!= d)":       "a = (b\n% c\n!= d)",
		"a = b \\\n% c":            "a = b \\\n% c",
		"a %= 2  # why?":           "a %= 2  # why?",
		"# why?":                   "# why?",
	} {
		if got := Parse(code).Python; got != strings.ReplaceAll(want, "@", Hook+"()") {
			t.Errorf("Parse(%q) = %q, want %q", code, got, want)
		}
	}
}

func TestACellMagicKeepsItsBody(t *testing.T) {
	want := &Magic{Name: "writefile", Args: "-a f.txt", Body: "  >>> 1\n%x", BodyLine: 3}
	if got := Parse("\n# save\n%%writefile  -a f.txt\r\n  >>> 1\n%x").Magic; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestQuiet(t *testing.T) {
	for code, want := range map[string]bool{"a;": true, "a; # b\n\n": true, "a # b;": false, "';'": false, "a;\nb": false} {
		if Parse(code).Quiet != want {
			t.Errorf("Parse(%q).Quiet is %v", code, !want)
		}
	}
}

func TestNextIndent(t *testing.T) {
	for code, want := range map[string]int{"if a: # b": 4, "if a:\n    b": 4, "if a:\n    pass": 0, "f(": 4, "'''": 0} {
		if got := len(NextIndent(code)); got != want {
			t.Errorf("NextIndent(%q) has %d spaces", code, got)
		}
	}
}

func FuzzLinesKeepTheirNumbers(f *testing.F) {
	f.Add(">>> a = !b \\\n... c?\n  %d")
	f.Fuzz(func(t *testing.T, code string) {
		if c := Parse(code); c.Magic == nil && strings.Count(c.Python, "\n") != strings.Count(newlines.Replace(code), "\n") {
			t.Errorf("%q became %q", code, c.Python)
		}
		PlaceAfter(code)
		NextIndent(code)
	})
}

func TestStatement(t *testing.T) {
	source := "if a:\n  @d\n  class A(\nB):\n    x = 1\n\n    y = 2\n\n  # next\n  z = 3"
	for _, line := range []int{2, 3} {
		if got := Statement(source, line); got != "@d\nclass A(\nB):\n  x = 1\n\n  y = 2" {
			t.Errorf("from line %d: %q", line, got)
		}
	}
}

func TestSplitter(t *testing.T) {
	want := []string{
		"a = (1,\n2)", "@d\n@e\nclass A:\n  x = '''\ny\n'''\n\n# note\n  z = 1\n", "if a: b\nelse: c",
		"!echo it's", "%%time\nb", ">>> a\n1\nc",
	}
	var sp Splitter
	var got []string
	for line := range strings.SplitSeq(strings.Replace(strings.Join(want, "\n"), ">>>", "\n>>>", 1), "\n") {
		got = append(got, sp.Add(line)...)
	}
	if got = append(got, sp.Rest()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
