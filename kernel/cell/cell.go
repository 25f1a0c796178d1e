// Package cell turns what people type or paste into a cell into plain Python. It undoes
// indentation and prompts, and rewrites %magic, !command and name? as calls. Every line keeps its
// number.
package cell

import (
	"slices"
	"strconv"
	"strings"
)

// Hook is the name of the function that rewritten lines call to reach the shell.
const Hook = "get_ipython"

// A Cell is either a cell magic or Python.
type Cell struct {
	Magic *Magic

	Text   string // as typed, less prompts and common indentation: what tracebacks show
	Python string // Text with its escapes rewritten
	Quiet  bool   // it ends with a semicolon, which hides the result
}

// A Magic is a cell that begins with %%name.
type Magic struct {
	Name, Args, Body string
	BodyLine         int // how many lines stand before the body
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a cell.
func Parse(code string) Cell {
	code = strings.TrimPrefix(code, "\ufeff")
	if strings.Contains(code, "\r") {
		code = newlines.Replace(code)
	}
	lines := strings.Split(code, "\n")
	if magic := cellMagic(lines); magic != nil { // before all else, since its body may not be Python
		return Cell{Magic: magic, Text: code}
	}
	dedent(lines)
	if slices.ContainsFunc(lines, hasPrompt) {
		stripPrompts(lines)
		dedent(lines)
	}
	c := Cell{Text: strings.Join(lines, "\n")}
	if c.Magic = cellMagic(lines); c.Magic == nil {
		c.Quiet = rewriteEscapes(lines) == ';'
		c.Python = strings.Join(lines, "\n")
	}
	return c
}

// cellMagic finds a %%name that only blank lines and comments stand before.
func cellMagic(lines []string) *Magic {
	first := slices.IndexFunc(lines, isCode)
	if first < 0 {
		return nil
	}
	line := strings.TrimSpace(lines[first])
	if !strings.HasPrefix(line, "%%") || helpRequest().MatchString(line) {
		return nil
	}
	name, args := splitWord(line[2:])
	return &Magic{Name: name, Args: args, Body: strings.Join(lines[first+1:], "\n"), BodyLine: first + 1}
}

func splitWord(line string) (word, rest string) {
	if at := strings.IndexAny(line, " \t\u3000"); at >= 0 {
		return line[:at], strings.TrimSpace(line[at:])
	}
	return line, ""
}

var (
	helpRequest = pattern(`^(\?{0,2})\s*(%{0,2}[\pL\pN\pM_.*]+(?:\[-?\d+\])*|[^\s=#%!]*[\])}'"]\.[\pL\pN\pM_.*]+)\s*(\?{1,2})\s*(?:#.*)?$`)
	assignment  = pattern(`^([\pL\pN\pM_., ]+=\s*)([%!][^=].*)$`)
)

// rewriteEscapes works in place, and returns the last byte of code.
func rewriteEscapes(lines []string) byte {
	var s scanner
	for i := 0; i < len(lines); i++ {
		if indent, rest := splitIndent(lines[i]); !s.open() && strings.ContainsAny(rest, "%!?") && rewrite(rest) != rest {
			start := i
			for strings.HasSuffix(rest, `\`) && i+1 < len(lines) {
				i++
				rest, lines[i] = rest[:len(rest)-1]+" "+lines[i], ""
			}
			lines[start] = indent + rewrite(rest)
			s.last = rest[len(rest)-1]
			continue
		}
		s.scan(lines[i])
	}
	return s.last
}

// rewrite returns the Python for one line, which is the line itself unless it is an escape.
func rewrite(line string) string {
	if strings.Contains(line, "?") {
		if m := helpRequest().FindStringSubmatch(line); m != nil {
			return help(m[2], max(len(m[1]), len(m[3])))
		}
	}
	switch {
	case strings.HasPrefix(line, "?"):
		target := strings.TrimLeft(line, "?")
		return help(strings.TrimSpace(target), len(line)-len(target))
	case strings.HasPrefix(line, "%"):
		name, args := splitWord(line[1:])
		return call("run_line_magic", name, args)
	case strings.HasPrefix(line, "!!"):
		return call("getoutput", line[2:])
	case strings.HasPrefix(line, "!"):
		return call("system", line[1:])
	}
	if m := assignment().FindStringSubmatch(line); m != nil {
		if command, ok := strings.CutPrefix(m[2], "!"); ok {
			return m[1] + call("getoutput", command)
		}
		return m[1] + rewrite(m[2])
	}
	return line
}

func help(target string, marks int) string {
	if marks > 1 {
		return call("run_line_magic", "pinfo2", target)
	}
	return call("run_line_magic", "pinfo", target)
}

func call(method string, args ...string) string {
	for i, arg := range args {
		args[i] = "u" + strconv.QuoteToASCII(arg) // means the same to Python 2 and 3
	}
	return Hook + "()." + method + "(" + strings.Join(args, ", ") + ")"
}
