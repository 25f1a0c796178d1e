package test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"obtype/test/oracle"
)

const (
	courseDir  = "../notebooks"
	regenerate = "run `go run ./notebooks/generate`"
)

// joined is text that a notebook stores whole or as a list of lines.
type joined string

func (j *joined) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(j))
	}
	*j = joined(strings.Join(lines, ""))
	return nil
}

type lessonCell struct {
	Type     string `json:"cell_type"`
	Source   joined
	Metadata struct{ Tags []string }
	Outputs  []struct {
		Type          string `json:"output_type"`
		Text          joined
		Data          map[string]joined
		Ename, Evalue string
	}
}

func (c lessonCell) tagged(tag string) bool { return slices.Contains(c.Metadata.Tags, tag) }

// printed returns what any Python would show for the cell: its prints, and its result or error.
func (c lessonCell) printed() string { return c.shown(false) }

func (c lessonCell) shown(views bool) string {
	var text joined
	for _, o := range c.Outputs {
		switch o.Type {
		case "stream":
			text += o.Text
		case "execute_result":
			text += o.Data["text/plain"] + "\n"
		case "error":
			text += joined(o.Ename + ": " + o.Evalue + "\n")
		default:
			if views {
				text += joined(libraryLine.ReplaceAllString(string(o.Data["text/plain"]), ".py"))
			}
			if views && !libraryLine.MatchString(string(o.Data["text/plain"])) {
				text += o.Data["text/html"]
			}
		}
	}
	return withoutAddresses(string(text))
}

// libraryLine matches a place in Python's library, which moves from one patch release to the next.
var libraryLine = regexp.MustCompile(`\.py:\d+`)

var address = regexp.MustCompile(`\b0x[0-9a-fA-F]{6,}\b`)

func withoutAddresses(text string) string { return address.ReplaceAllString(text, "0x…") }

func cellsOf(t *testing.T, path string) []lessonCell {
	t.Helper()
	var notebook struct{ Cells []lessonCell }
	must(t, json.Unmarshal([]byte(read(t, path)), &notebook))
	return notebook.Cells
}

func codeOf(t *testing.T, path string) []lessonCell {
	t.Helper()
	return slices.DeleteFunc(cellsOf(t, path), func(c lessonCell) bool { return c.Type != "code" })
}

// notebooksIn lists the notebooks below dir, by their paths from it.
func notebooksIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".ipynb" && !strings.Contains(name, ".ipynb_checkpoints") {
			names = append(names, name)
		}
		return err
	}))
	if len(names) == 0 {
		t.Fatalf("%s has no notebooks", dir)
	}
	return names
}

func eachNotebook(t *testing.T, test func(t *testing.T, name, path string)) {
	for _, name := range notebooksIn(t, courseDir) {
		t.Run(name, func(t *testing.T) { test(t, name, filepath.Join(courseDir, name)) })
	}
}

func TestCourseIsCurrent(t *testing.T) {
	t.Parallel()
	fresh := t.TempDir()
	generate := command(t, "go", "run", "-trimpath", "./notebooks/generate", "-obtype", obtype, "-o", fresh)
	generate.Dir = ".."
	succeed(t, generate)
	if got, want := notebooksIn(t, courseDir), notebooksIn(t, fresh); !slices.Equal(got, want) {
		t.Fatalf("the course has %v, but its sources give %v", got, want)
	}
	eachNotebook(t, func(t *testing.T, name, path string) {
		sameAsSaved(t, path, filepath.Join(fresh, name))
	})
}

func sameAsSaved(t *testing.T, savedPath, freshPath string) {
	t.Helper()
	saved, fresh := cellsOf(t, savedPath), cellsOf(t, freshPath)
	if len(saved) != len(fresh) {
		t.Fatalf("it has %d cells and should have %d: %s", len(saved), len(fresh), regenerate)
	}
	for i, c := range fresh {
		if was := saved[i]; c.Source != was.Source || !slices.Equal(c.Metadata.Tags, was.Metadata.Tags) || c.shown(true) != was.shown(true) {
			t.Fatalf("cell %d is not as saved; if this is right, %s\n%s\n%.1500s", i+1, regenerate, c.Source, c.shown(true))
		}
	}
}

func TestCourseUnderNbclient(t *testing.T) {
	t.Parallel()
	env, copied := installKernels(t), t.TempDir()
	succeed(t, command(t, obtype, "course", copied))
	execute := command(t, oracle.Jupyter(t).Program("jupyter-execute"), append([]string{"--inplace"}, notebooksIn(t, courseDir)...)...)
	execute.Dir, execute.Env = copied, append(execute.Env, env...)
	succeed(t, execute)
	eachNotebook(t, func(t *testing.T, name, path string) {
		sameAsSaved(t, path, filepath.Join(copied, name))
	})
}

func TestCourseFailsOnlyWhereMeant(t *testing.T) {
	eachNotebook(t, func(t *testing.T, name, path string) {
		verdict, checks := "Not yet: ", 0
		if strings.Contains(name, "solutions/") {
			verdict = "Right."
		}
		for i, c := range codeOf(t, path) {
			failed := false
			for _, o := range c.Outputs {
				failed = failed || o.Type == "error"
			}
			if failed != c.tagged("raises-exception") {
				t.Errorf("In[%d] has the tags %v, and shows\n%s", i+1, c.Metadata.Tags, c.printed())
			}
			if c.tagged("check") {
				if checks++; !strings.HasPrefix(c.printed(), verdict) {
					t.Errorf("check %d should say %q, but says %q", checks, verdict, c.printed())
				}
			}
		}
		if checks < 2 {
			t.Errorf("it has %d exercises", checks)
		}
	})
}

func TestCourseLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):]+\.ipynb)\)`)
	eachNotebook(t, func(t *testing.T, _, path string) {
		for _, match := range link.FindAllStringSubmatch(read(t, path), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Error(err)
			}
		}
	})
}

var (
	anyMagic = regexp.MustCompile(`(?m)^%.*`)
	// These cells do not run as Python 3.
	inertCell = regexp.MustCompile(`^%%(dis|py2)\b`)
	// These magics run their argument for real, so later cells may depend on it.
	runningMagic = regexp.MustCompile(`(?m)^%(?:lookup|dispatch|super) (?:--\w+ )*`)
)

// plainPython returns what a cell does, less its pictures.
func plainPython(source string) string {
	if inertCell.MatchString(source) {
		return ""
	}
	return anyMagic.ReplaceAllString(runningMagic.ReplaceAllString(source, ""), "")
}

func TestCourseAgreesWithCPython(t *testing.T) {
	t.Parallel()
	eachNotebook(t, func(t *testing.T, name, path string) {
		cells := codeOf(t, path)
		sources := make([]string, len(cells))
		for i, c := range cells {
			sources[i] = plainPython(string(c.Source))
		}
		input, err := json.Marshal(sources)
		must(t, err)
		python := command(t, oracle.Python(t), "-I", absolute(t, "testdata/cells.py"))
		python.Stdin = bytes.NewReader(input)
		var shown []string
		must(t, json.Unmarshal([]byte(succeed(t, python)), &shown))
		for i, c := range cells {
			if want := withoutAddresses(shown[i]); sources[i] == string(c.Source) && c.printed() != want {
				t.Errorf("In[%d]\n%s\nshows\n%s\nbut on CPython\n%s", i+1, c.Source, c.printed(), want)
			}
		}
	})
}

// What a cell prints under 2.7 must be in its output, whether as it is or within a comparison.
func TestCourseAgreesWithPython2(t *testing.T) {
	t.Parallel()
	const endOfCell = "=== end of cell\n"
	var cells []lessonCell
	program := ""
	for _, c := range codeOf(t, filepath.Join(courseDir, "11-python2.ipynb")) {
		if source := string(c.Source); strings.HasPrefix(source, "%%py2") || strings.HasPrefix(source, "%%compare") {
			cells = append(cells, c)
			program += fmt.Sprintf("%s\nprint %q,\n", anyMagic.ReplaceAllString(source, ""), endOfCell)
		}
	}
	printed := strings.Split(succeed(t, command(t, oracle.Python2(t), "-c", program)), endOfCell)
	if len(cells) == 0 || len(printed) != len(cells)+1 {
		t.Fatalf("%d cells printed %q", len(cells), printed)
	}
	for i, c := range cells {
		if strings.HasPrefix(string(c.Source), "%%compare") {
			contains(t, strings.Join(strings.Fields(withPicturesDecoded(c.shown(true))), " "), squeezedLines(printed[i])...)
		} else if c.printed() != printed[i] {
			t.Errorf("%s\nshows\n%s\nbut on CPython 2.7\n%s", c.Source, c.printed(), printed[i])
		}
	}
}

// withPicturesDecoded lays open the answer to a quiz, which is only in a picture.
func withPicturesDecoded(html string) string {
	return regexp.MustCompile(`base64,[^"]+`).ReplaceAllStringFunc(html, func(data string) string {
		svg, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(data, "base64,"))
		return string(svg)
	})
}

func squeezedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

// This runs every lesson, and photographs it from top to bottom with the answers open.
func TestCourseInJupyterLab(t *testing.T) {
	if *screenshots == "" {
		t.Skip("it takes minutes, and runs only with -screenshots")
	}
	l := openLab(t)
	l.wait("kernel?.status == 'idle'")
	l.useTheme(*courseTheme)
	l.do("await app.commands.execute('application:toggle-left-area')")
	eachNotebook(t, func(t *testing.T, name, _ string) {
		if l.t = t; strings.Contains(name, "solutions/") {
			return
		}
		l.do("await app.commands.execute('docmanager:open', {path: '" + name + "'})")
		l.wait("panel.context.path == '" + name + "' && kernel?.status == 'idle' && kernel.connectionStatus == 'connected'")
		l.do("await app.commands.execute('notebook:clear-all-cell-outputs'); await app.commands.execute('notebook:run-all-cells')")
		l.wait("cells.every(c => c.model.type != 'code' || c.model.executionCount)")
		l.do("panel.node.querySelectorAll('details').forEach(answer => answer.open = true)")
		l.wait("diagrams(panel.node).length > 2 && [...panel.node.querySelectorAll('.jp-OutputArea img')].every(i => i.naturalWidth > 0)")
		for page, more := 0, true; more; page++ {
			scroll := fmt.Sprintf("const view = panel.content.outerNode, top = %d * (view.clientHeight - 40);", page)
			l.do(scroll + "view.scrollTop = top")
			l.screenshot(fmt.Sprintf("course/%s-%d", strings.TrimSuffix(name, ".ipynb"), page))
			var err error
			more, err = l.evaluate(scroll + "return top + view.clientHeight < cells.at(-1).node.offsetTop")
			must(t, err)
		}
		l.do("await panel.sessionContext.shutdown(); panel.dispose()")
	})
}
