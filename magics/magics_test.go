package magics_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryExampleWorks(t *testing.T) {
	for _, m := range newSession(t).registry.All() {
		if m.Example == "" || m.Name == "explain" {
			continue
		}
		s := newSession(t)
		if output := s.run(m.Example); len(s.bundles) != 1 || strings.Contains(output, "error:") {
			t.Errorf("the example of %%%s gave\n%s", m.Name, output)
		}
		if !strings.Contains(m.Help(), m.Usage[0]) {
			t.Errorf("the help of %%%s lacks its usage:\n%s", m.Name, m.Help())
		}
	}
}

// A class that complains whenever anything of it runs, and a function that counts its calls.
const touchy = `
calls = 0
def loud(name):
    def method(*args): print("RAN", name)
    return method
class Meta(type):
    __repr__ = __str__ = __eq__ = __hash__ = __bool__ = __len__ = __iter__ = __getattr__ = __dir__ = loud("on the metaclass")
    __name__ = __mro__ = __bases__ = __module__ = __subclasses__ = property(loud("a property of the metaclass"))
class Touchy(list, metaclass=Meta):
    __repr__ = __str__ = __eq__ = __hash__ = __bool__ = __len__ = __iter__ = __getattr__ = __dir__ = __sizeof__ = loud("on the class")
    __dict__ = __isabstractmethod__ = property(loud("a property"))
    def method(self): return self
    def __neg__(self): return self
it = Touchy([Touchy(), Touchy])
Touchy.held = it
def once(value=it):
    global calls
    calls += 1
    return value
`

func TestArgumentsRunOnceAndDrawingRunsNothing(t *testing.T) {
	for _, line := range []string{
		"%mro once()", "%mro once() held", "%mro once(Touchy), object", "%metaclass once()", "%classes once(Touchy)",
		"%members once()", "%layout once()", "%layout once(Touchy)", "%refs once()", "%heap once()", "%heap --list once()",
		"%lookup once().held", "%lookup once().x = it", "%super once().method()", "%dispatch -once()", "%dispatch once().method()",
		"%isinstance once(), list", "%issubclass once(Touchy), list", "%%build\nclass Sub(once(Touchy)): inner = it", "%%dispatch\n-once()",
	} {
		for _, option := range []string{"", " --quiz"} {
			s := newSession(t)
			s.run(touchy)
			first, rest, _ := strings.Cut(line, "\n")
			output := s.run(strings.TrimSpace(first + option + "\n" + rest))
			if strings.Contains(output, "RAN") || len(s.bundles) != 1 {
				t.Errorf("%s%s gave\n%s", line, option, output)
			}
			if calls := s.run("print(calls)"); calls != "1\n" {
				t.Errorf("%s%s evaluated its argument %s times", line, option, calls)
			}
		}
	}
}

func TestThreeFormsAndOptions(t *testing.T) {
	s, path := newSession(t), filepath.Join(t.TempDir(), "my picture.svg")
	s.run("%mro --save '" + path + "' bool")
	plain := s.bundles[0]
	image := base64.StdEncoding.EncodeToString([]byte(plain["image/svg+xml"]))
	if !strings.Contains(plain["text/html"], image) || !strings.Contains(plain["text/html"], `alt="Method resolution order of bool. `) {
		t.Errorf("the HTML does not hold the SVG as a described image: %.200s", plain["text/html"])
	}
	if saved, err := os.ReadFile(path); err != nil || string(saved) != plain["image/svg+xml"] {
		t.Errorf("--save did not write the picture: %v", err)
	}

	s.run("%mro bool --quiz")
	question, hidden, _ := strings.Cut(s.bundles[0]["text/html"], "<details>")
	if strings.Contains(question, image) || !strings.Contains(hidden, image) {
		t.Error("--quiz does not hide the answer in <details>")
	}

	for line, want := range map[string]string{
		"%mro bool --save x.png":                "--save takes the name of an SVG file",
		"%mro --list bool":                      "%mro has no option --list",
		"%mor bool":                             "Did you mean %mro?",
		"%build":                                "type it with two % signs",
		"%%mro\nbool":                           "type it with one % sign",
		"%zzzzzz":                               "%lsmagic lists them all",
		"%lsmagic":                              "%dispatch, %%dispatch",
		`%mro "a --quiz # b"`:                   "is an instance of str",
		"%mro bool --save '" + path + "/x.svg'": "was not saved",
	} {
		if output := s.run(line); !strings.Contains(output, want) {
			t.Errorf("%s gave\n%s", line, output)
		}
	}
}

// largeCases are the set-up and the magic of views that must fold.
var largeCases = map[string][2]string{
	"deep":      {"C = object\nfor n in range(1000): C = type(f'C{n}', (C,), {'f': n})", "%mro C\n%mro C f\n%metaclass C\n%members C\n%layout C\n%lookup C().f"},
	"wide":      {"class Top: pass\nall = tuple(type(f'C{n}', (Top,), {f'f{n}': n}) for n in range(1000))\nclass C(*all): pass", "%mro C\n%metaclass C\n%members C\n%classes Top\n%mro Top, *all"},
	"list":      {"item = []\nbig = [item] * 10**6\nrow = tuple(range(10**6))", "%heap big row\n%layout big\n%layout row\n%refs item"},
	"trace":     {"class N:\n    def __add__(self, other): return self\nn = N()", "%%dispatch\nfor _ in range(100_000): n + n"},
	"recursion": {"class N:\n    def __getitem__(self, i): return i if i < 2 else self[i - 1] + self[i - 2]", "%dispatch N()[22]"},
}

func TestLargeCasesFold(t *testing.T) {
	for name, c := range largeCases {
		t.Run(name, func(t *testing.T) {
			s := newSession(t)
			s.run(c[0])
			if output := s.run(c[1]); strings.Contains(output, "error:") || !strings.Contains(output, "more") {
				t.Errorf("nothing was folded in\n%.2000s", output)
			}
			for _, bundle := range s.bundles {
				size := len(bundle["text/html"]) + len(bundle["image/svg+xml"]) + len(bundle["text/plain"])
				if lines := strings.Count(bundle["text/plain"], "\n"); size > 300_000 || lines > 150 {
					t.Errorf("%d bytes and %d lines in\n%.300s", size, lines, bundle["text/plain"])
				}
			}
		})
	}
}
