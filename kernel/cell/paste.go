package cell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	firstPrompt = pattern(`^(>>>( |$)|In \[[\d ]*\]: ?)`)
	laterPrompt = pattern(`^ *\.\.\.+:?( |$)`)
	clause      = pattern(`^(\s|(else|elif|except|finally)\b)`)
	// printsNothing matches statements that cannot be followed by output.
	printsNothing = pattern(`^(import |from |def |@|\w+\s*=[^=(.]*$)`)
)

// pattern compiles a regular expression at its first use, not at every start.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// dedent removes the first statement's indentation from every line that has it.
func dedent(lines []string) {
	if first := slices.IndexFunc(lines, isCode); first >= 0 {
		indent, _ := splitIndent(lines[first])
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, indent)
		}
	}
}

func isCode(line string) bool { return !isBlank(line) }

func hasPrompt(line string) bool {
	return (strings.HasPrefix(line, ">>>") || strings.HasPrefix(line, "In [")) && firstPrompt().MatchString(line)
}

// stripPrompts turns a pasted session into its code: prompts go, and outputs become blank lines.
// Code that stands before the first prompt is kept.
func stripPrompts(lines []string) {
	var s scanner
	var (
		inSession bool // a prompt has been seen
		inOutput  bool // lines without a prompt are the last statement's output
		inBlock   bool // they may be its body, as IDLE shows it
		silent    bool // the last statement printed nothing
	)
	for i, line := range lines {
		switch {
		case hasPrompt(line) && s.quote == "":
			line = line[len(firstPrompt().FindString(line)):]
			inSession, inOutput, inBlock = true, false, false
			silent = printsNothing().MatchString(line)
		case !inSession:
		case !inOutput && laterPrompt().MatchString(line):
			line = line[len(laterPrompt().FindString(line)):]
			lines[i] = line
			s.scan(line)
			inBlock = false
			continue
		case !inOutput && (s.open() || silent || line == "" || inBlock && clause().MatchString(line)):
		default:
			line, inOutput = "", true
		}
		lines[i] = line
		s.scan(line)
		inBlock = inBlock || s.last == ':'
	}
}
