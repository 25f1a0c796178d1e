package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"obtype/kernel/introspect"
	"obtype/magics"
)

// Complete returns the ways to go on at the cursor. It runs no user code.
func (s *Shell) Complete(code string, cursor int) Completions {
	defer s.enter()()
	completions := Completions{Start: cursor, End: cursor}
	_ = s.t.Protect(func() error { // a fault here costs only the suggestions
		typed, matches := s.complete(code, cursor)
		completions.Start, completions.Matches = cursor-len(typed), matches
		return nil
	})
	return completions
}

// complete returns the matches, and the text before the cursor that they replace.
func (s *Shell) complete(code string, cursor int) (typed string, matches []Match) {
	line := strings.TrimLeft(code[strings.LastIndex(code[:cursor], "\n")+1:cursor], " \t")
	word := line[strings.LastIndexAny(line, " \t'\"")+1:]
	if strings.HasPrefix(line, "!") {
		return completePath(strings.TrimPrefix(word, "!"))
	}
	if strings.HasPrefix(line, "%") {
		name, args, hasArgs := strings.Cut(strings.TrimLeft(line, "%"), " ")
		magic := s.magics.Lookup(name)
		switch {
		case !hasArgs:
			return line, s.magicNames(line)
		case magic == nil:
		case strings.HasPrefix(word, "-") || name == "explain":
			return word, usageWords(magic, word)
		case slices.Contains(takesFiles, name) || strings.HasSuffix(args, "--save "+word):
			return completePath(word)
		}
	}
	typed, matches, inString := s.scope().Complete(code, cursor)
	if inString && len(matches) == 0 {
		return completePath(typed)
	}
	return typed, matches
}

func (s *Shell) magicNames(typed string) (matches []Match) {
	for _, magic := range s.magics.All() {
		for _, form := range magic.Forms() {
			// One % typed also finds the magics that need two.
			if strings.HasPrefix(form, typed) || magic.Line == nil && strings.HasPrefix(form, "%"+typed) {
				matches = append(matches, Match{Text: form, Kind: "magic"})
			}
		}
	}
	return matches
}

// usageWords returns the options that a magic's help mentions.
func usageWords(magic *magics.Magic, typed string) (matches []Match) {
	text := strings.Join(magic.Usage, " ")
	if strings.HasPrefix(typed, "-") {
		text += " " + magic.Details
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n[](),.;:|", r) })
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if strings.HasPrefix(word, typed) && !strings.HasPrefix(word, "%") {
			matches = append(matches, Match{Text: word, Kind: introspect.Parameter})
		}
	}
	return matches
}

func completePath(path string) (typed string, matches []Match) {
	dir, typed := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Join(expandHome(dir), ".")) // nothing to offer if it cannot be read
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, typed) || typed == "" && strings.HasPrefix(name, ".") {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		matches = append(matches, Match{Text: name, Kind: "path"})
	}
	return typed, matches
}
