package magics_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"obtype/magics"
	"obtype/test/oracle"
)

var update = flag.Bool("update", false, "rewrite the golden files and the pictures in docs")

// A script in testdata is cells, each under a line "#:". A name after the colon makes
// the cell's picture a golden file, which a second word "docs/NAME" keeps among the docs.
// A line "#= text" says what the output must contain, and "#! text" what it must not.
type scriptCell struct {
	name, inDocs, code string
	facts              []string
}

func (cell scriptCell) check(t *testing.T, output string) {
	t.Helper()
	for _, fact := range cell.facts {
		if strings.Contains(squeezed(output), squeezed(fact[2:])) != (fact[1] == '=') {
			t.Errorf("not so: %safter\n%s%s", fact, cell.code, output)
		}
	}
	if strings.Contains(output, "`") || strings.Contains(output, "internal error") {
		t.Errorf("a fault shows after\n%s%s", cell.code, output)
	}
}

func eachScript(t *testing.T, test func(t *testing.T, name, source string)) {
	paths, _ := filepath.Glob("testdata/*.cells")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".cells")
		t.Run(name, func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if strings.HasSuffix(name, "library") {
				t.Setenv("OBTYPE_STDLIB", oracle.Library(t))
			}
			test(t, name, string(source))
		})
	}
}

func parseScript(source string) (cells []scriptCell) {
	for line := range strings.Lines(source) {
		last := len(cells) - 1
		switch {
		case strings.HasPrefix(line, "#:"):
			name, inDocs, _ := strings.Cut(strings.TrimSpace(line[2:]), " docs/")
			cells = append(cells, scriptCell{name: name, inDocs: inDocs})
		case strings.HasPrefix(line, "#=") || strings.HasPrefix(line, "#!"):
			cells[last].facts = append(cells[last].facts, line)
		default:
			cells[last].code += line
		}
	}
	return cells
}

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != got {
		t.Errorf("%s is out of date: run go test ./magics -update, and look at what changed", path)
	}
}

func squeezed(s string) string { return strings.Join(strings.Fields(s), " ") }

func TestViews(t *testing.T) {
	// The library's line numbers differ between patch releases.
	libraryLine := regexp.MustCompile(`\.py:\d+`)
	eachScript(t, func(t *testing.T, name, source string) {
		s := newSession(t)
		var all strings.Builder
		for _, cell := range parseScript(source) {
			output := s.run(strings.TrimSpace(cell.code))
			cell.check(t, output)
			if output != "" && !libraryLine.MatchString(output) {
				all.WriteString("==== " + s.name() + "\n" + output + "\n")
			}
			if cell.name == "" {
				continue
			}
			path := filepath.Join("testdata", "pictures", name+"-"+cell.name+".svg")
			if cell.inDocs != "" {
				path = filepath.Join("..", "docs", "pictures", cell.inDocs+".svg")
			}
			if len(s.bundles) == 0 {
				t.Fatalf("%s\ndrew nothing:\n%s", cell.code, output)
			}
			golden(t, path, s.bundles[0]["image/svg+xml"])
		}
		golden(t, filepath.Join("testdata", name+".txt"), all.String())
	})
}

// views returns the magics that draw.
func views() []*magics.Magic {
	return slices.DeleteFunc(magics.NewRegistry().All(), func(m *magics.Magic) bool { return !strings.Contains(m.Details, "--quiz") })
}

func TestEveryViewHasItsGoldenCases(t *testing.T) {
	for _, m := range views() {
		source, err := os.ReadFile(filepath.Join("testdata", m.Name+".cells"))
		if err != nil {
			t.Fatal(err)
		}
		for _, kind := range []string{"plain", "tricky", "failing"} {
			if !slices.ContainsFunc(parseScript(string(source)), func(c scriptCell) bool { return c.name == kind && c.facts != nil }) {
				t.Errorf("%s.cells has no %s case with facts", m.Name, kind)
			}
		}
	}
}

// TestViewsWithLongNames runs the scripts again with their classes renamed; the session checks each picture.
func TestViewsWithLongNames(t *testing.T) {
	eachScript(t, func(t *testing.T, _, source string) {
		var names []string
		for _, found := range regexp.MustCompile(`(?m)^class (\w+)`).FindAllStringSubmatch(source, -1) {
			names = append(names, found[1])
		}
		classes := regexp.MustCompile(`\b(` + strings.Join(append(names, "NoOtherClass"), "|") + `)\b`)
		endings := []string{"是一个名字很长很长很长很长很长很长的类", "WithAnExceedinglyLongAndThoroughlyDescriptiveNameThatGoesOnAndOn"}
		s := newSession(t)
		for _, cell := range parseScript(classes.ReplaceAllStringFunc(source, func(name string) string { return name + endings[len(name)%2] })) {
			s.run(strings.TrimSpace(cell.code))
		}
	})
}

// TestEveryCaseAsksAQuestion runs the scripts again with --quiz on each view.
func TestEveryCaseAsksAQuestion(t *testing.T) {
	var names []string
	for _, m := range views() {
		names = append(names, m.Name)
	}
	magic := regexp.MustCompile(`(?m)^%%?(` + strings.Join(names, "|") + `)\b`)
	eachScript(t, func(t *testing.T, _, source string) {
		s := newSession(t)
		for _, cell := range parseScript(magic.ReplaceAllString(source, "$0 --quiz")) {
			s.run(strings.TrimSpace(cell.code))
			for i, view := range s.views {
				if view.Title.String() != "Predict" {
					continue // an error explains itself
				}
				if !strings.Contains(view.Sentence.String(), "?") || !strings.Contains(s.bundles[i]["text/html"], "<details>") {
					t.Errorf("%s asks %q", cell.code, view.Sentence)
				}
			}
		}
	})
}
