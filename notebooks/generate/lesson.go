package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A kind says what a part of a lesson is for. But for prose, it follows "```python " in the source.
type kind string

const (
	prose    kind = "prose"
	run      kind = "run"      // an ordinary cell
	given    kind = "given"    // an ordinary cell that the solutions need too
	fails    kind = "fails"    // a cell that raises on purpose
	exercise kind = "exercise" // what the learner starts from
	solution kind = "solution" // what stands in its place among the solutions
	check    kind = "check"    // prints "Right." or "Not yet: ..."
)

// A part is one cell.
type part struct {
	kind     kind
	language string // of prose; code is the same in all
	text     string
}

// A lesson is a source file: Markdown, in which some fenced blocks are cells.
type lesson struct {
	name  string // such as "02-objects"
	parts []part
}

// languageMarks switch the language of the prose, which is English again after each code cell.
var languageMarks = map[string]string{"<!-- en -->": english, "<!-- zh -->": chinese}

func parseLesson(name, source string) (lesson, error) {
	l := lesson{name: name}
	current := part{kind: prose, language: english}
	begin := func(next part) {
		if current.text = strings.TrimSpace(current.text); current.text != "" {
			l.parts = append(l.parts, current)
		}
		current = next
	}
	for line := range strings.Lines(source) {
		line = strings.TrimRight(line, "\r\n")
		label, opensCell := strings.CutPrefix(line, "```python ")
		switch {
		case current.kind != prose && line == "```":
			begin(part{kind: prose, language: english})
		case current.kind != prose:
			current.text += line + "\n"
		case opensCell && slices.Contains([]kind{run, given, fails, exercise, solution, check}, kind(label)):
			begin(part{kind: kind(label)})
		case opensCell:
			return l, fmt.Errorf("%q is no kind of cell", label)
		case languageMarks[line] != "":
			begin(part{kind: prose, language: languageMarks[line]})
		case strings.HasPrefix(line, "## "):
			begin(part{kind: prose, language: current.language, text: line + "\n"})
		default:
			current.text += line + "\n"
		}
	}
	if current.kind != prose {
		return l, errors.New("the last cell is not closed")
	}
	begin(part{})
	return l, l.validate()
}

func (l lesson) validate() error {
	for _, language := range l.languages() {
		parts := l.in(language)
		if len(parts) == 0 || !strings.HasPrefix(parts[0].text, "# ") {
			return fmt.Errorf("the text in %q does not start with a title", language)
		}
		for i, p := range parts {
			if p.kind == exercise && (i+2 >= len(parts) || parts[i-1].kind != prose || parts[i+1].kind != solution || parts[i+2].kind != check) {
				return fmt.Errorf("this exercise needs its task in %q before it, and a solution and a check after it:\n%s", language, p.text)
			}
		}
	}
	return nil
}

func (l lesson) languages() []string {
	if slices.ContainsFunc(l.parts, func(p part) bool { return p.language == chinese }) {
		return []string{english, chinese}
	}
	return []string{english}
}

// in returns the code, and the prose of one language.
func (l lesson) in(language string) []part {
	return slices.DeleteFunc(slices.Clone(l.parts), func(p part) bool { return p.kind == prose && p.language != language })
}

func (l lesson) title(language string) string {
	heading, _, _ := strings.Cut(l.in(language)[0].text, "\n")
	return strings.TrimPrefix(heading, "# ")
}
