// Generate makes the course's notebooks, with their outputs, from the lessons in notebooks/source.
// Run it at the top of the project:
//
//	go run ./notebooks/generate [-obtype PROGRAM] [-o DIR] [LESSON NUMBER...]
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	program := flag.String("obtype", "", "the `program` that runs the cells (default: build it)")
	dir := flag.String("o", "notebooks", "the `directory` to write to")
	flag.Parse()
	if err := generate(*program, *dir, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// generate writes the lessons with these numbers, or all if there are none.
func generate(program, dir string, numbers []string) error {
	lessons, err := readLessons()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "obtype-course")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if program == "" {
		program = filepath.Join(scratch, "obtype.exe") // Windows needs the suffix, and no one else minds
		if out, err := exec.Command("go", "build", "-trimpath", "-o", program, ".").CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
	}
	for _, number := range numbers {
		if !slices.ContainsFunc(lessons, func(l lesson) bool { return l.hasNumber(number) }) {
			return fmt.Errorf("there is no lesson %s", number)
		}
	}
	var failures []error
	for i, l := range lessons {
		if len(numbers) > 0 && !slices.ContainsFunc(numbers, l.hasNumber) {
			continue
		}
		var next *lesson
		if i+1 < len(lessons) {
			next = &lessons[i+1]
		}
		for _, e := range l.editions(next) {
			if err := e.write(program, scratch, dir); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", e.path, err))
			}
		}
	}
	return errors.Join(failures...)
}

func (l lesson) hasNumber(number string) bool {
	return strings.HasPrefix(strings.TrimLeft(l.name, "0"), strings.TrimLeft(number, "0")+"-")
}

func readLessons() ([]lesson, error) {
	sources, _ := filepath.Glob(filepath.Join("notebooks", "source", "*.md"))
	if len(sources) == 0 {
		return nil, errors.New("notebooks/source is not here; run this at the top of the project")
	}
	lessons := make([]lesson, len(sources))
	for i, path := range sources {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if lessons[i], err = parseLesson(strings.TrimSuffix(filepath.Base(path), ".md"), string(source)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return lessons, nil
}

// write runs the edition in scratch, and saves it below dir if all went as planned.
func (e edition) write(program, scratch, dir string) error {
	draft := filepath.Join(scratch, "draft.ipynb")
	if err := save(draft, e.notebook()); err != nil {
		return err
	}
	if out, err := exec.Command(program, "run", draft, "-o", draft).CombinedOutput(); err != nil {
		lines := slices.Collect(strings.Lines(string(out)))
		return fmt.Errorf("%w\n%s", err, strings.Join(lines[max(0, len(lines)-12):], ""))
	}
	content, err := os.ReadFile(draft)
	if err != nil {
		return err
	}
	var notebook object
	if err := json.Unmarshal(content, &notebook); err != nil {
		return err
	}
	dropSecondPictures(notebook)
	return save(filepath.Join(dir, e.path), notebook)
}

// dropSecondPictures makes the course, which the program embeds, over a third smaller. A view's
// HTML holds its picture too, and is the form that JupyterLab shows.
func dropSecondPictures(notebook object) {
	for _, cell := range notebook["cells"].([]any) {
		outputs, _ := cell.(object)["outputs"].([]any)
		for _, output := range outputs {
			if data, _ := output.(object)["data"].(object); data["text/html"] != nil {
				delete(data, "image/svg+xml")
			}
		}
	}
}

// save lays a notebook out as Jupyter does.
func save(path string, notebook object) error {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := errors.Join(encoder.Encode(notebook), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o644)
}
