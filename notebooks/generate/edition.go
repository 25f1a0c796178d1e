package main

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	english = "en"
	chinese = "zh"
)

// wording is what the generator itself says in a language.
var wording = map[string]struct{ dir, name, solutions, back, next string }{
	english: {".", "English", "Solutions", "Back to the lesson", "Next: "},
	chinese: {"zh", "中文", "参考答案", "返回课文", "下一课："},
}

// An edition is one notebook made from a lesson.
type edition struct {
	path  string // below the course's folder
	parts []part
}

// editions returns the lesson and its solutions, in each of its languages. The last has no next.
func (l lesson) editions(next *lesson) (editions []edition) {
	for _, language := range l.languages() {
		editions = append(editions, l.forLearners(language, next), l.solved(language))
	}
	return editions
}

func (l lesson) file() string { return l.name + ".ipynb" }

// link leads from a lesson in one language to l, in another.
func (l lesson) link(text, from, to string) string {
	dir := "."
	if from != to {
		if dir = wording[to].dir; from != english {
			dir = path.Join("..", dir)
		}
	}
	return fmt.Sprintf("[%s](%s)", text, path.Join(dir, l.file()))
}

func (l lesson) forLearners(language string, next *lesson) edition {
	words := wording[language]
	parts := slices.DeleteFunc(l.in(language), func(p part) bool { return p.kind == solution })
	for _, other := range l.languages() {
		if other != language {
			parts[0].text = strings.Replace(parts[0].text, "\n", "\n\n"+l.link(wording[other].name, language, other)+"\n", 1)
		}
	}
	footer := fmt.Sprintf("---\n\n[%s](solutions/%s)", words.solutions, l.file())
	if next != nil {
		to := english
		if slices.Contains(next.languages(), language) {
			to = language
		}
		footer += " · " + next.link(words.next+next.title(to), language, to)
	}
	return edition{path.Join(words.dir, l.file()), append(parts, part{kind: prose, text: footer})}
}

func (l lesson) solved(language string) edition {
	words, all := wording[language], l.in(language)
	parts := []part{{kind: prose, text: fmt.Sprintf("# %s · %s\n\n[%s](../%s)", l.title(language), words.solutions, words.back, l.file())}}
	for i, p := range all {
		switch p.kind {
		case exercise:
			parts = append(parts, all[i-1])
		case given, solution, check:
			parts = append(parts, p)
		}
	}
	return edition{path.Join(words.dir, "solutions", l.file()), parts}
}

type object = map[string]any

// notebook returns the edition in nbformat 4, not yet run.
func (e edition) notebook() object {
	cells := make([]object, len(e.parts))
	for i, p := range e.parts {
		metadata := object{}
		switch p.kind {
		case fails:
			metadata["tags"] = []string{"raises-exception"}
		case check:
			metadata["jupyter"] = object{"source_hidden": true} // its code would give the answer away
			fallthrough
		case exercise, solution:
			metadata["tags"] = []kind{p.kind}
		}
		cells[i] = object{"cell_type": "markdown", "id": fmt.Sprint("cell-", i+1), "metadata": metadata, "source": slices.Collect(strings.Lines(p.text))}
		if p.kind != prose {
			cells[i]["cell_type"], cells[i]["execution_count"], cells[i]["outputs"] = "code", nil, []object{}
		}
	}
	return object{
		"cells": cells,
		"metadata": object{
			"kernelspec":    object{"display_name": "Python 3.12 (obtype)", "language": "python", "name": "obtype"},
			"language_info": object{"name": "python"},
		},
		"nbformat":       4,
		"nbformat_minor": 5,
	}
}
