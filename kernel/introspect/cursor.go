package introspect

import (
	"slices"
	"strings"
	"unicode"

	"obtype/kernel/cell"
)

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// lastName returns the identifier that text ends with, which may be empty.
func lastName(text string) string { return text[len(strings.TrimRightFunc(text, isNamePart)):] }

// lastPrimary returns the expression such as a.b[0].c() that text ends with.
func lastPrimary(text string) string {
	rest := text
	for {
		before := rest
		if rest = rest[:len(rest)-len(lastName(rest))]; rest == "" {
			break
		}
		switch last := rest[len(rest)-1]; {
		case last == '.':
			rest = rest[:len(rest)-1]
		case len(rest) < len(before): // a name begins the expression, unless a dot is before it
		case last == ')' || last == ']' || last == '}':
			if opened := cell.PlaceAfter(rest[:len(rest)-1]).Opened; len(opened) > 0 {
				rest = rest[:opened[len(opened)-1]]
			}
		case last == '"' || last == '\'':
			rest = rest[:max(strings.LastIndexByte(rest[:len(rest)-1], last), 0)]
		}
		if len(rest) == len(before) {
			break
		}
	}
	return text[len(rest):]
}

// callees returns the functions whose calls are open at the end of text, innermost first.
func callees(text string) (names []string) {
	for _, at := range slices.Backward(cell.PlaceAfter(text).Opened) {
		if callee := lastPrimary(text[:at]); text[at] == '(' && callee != "" {
			names = append(names, callee)
		}
	}
	return names
}

// Targets returns what a user may be asking about at the cursor, likeliest first: expressions, and
// a magic with its % signs.
func Targets(code string, cursor int) (targets []string) {
	end := len(code) - len(strings.TrimLeftFunc(code[cursor:], isNamePart))
	line := strings.TrimLeft(code[strings.LastIndex(code[:end], "\n")+1:end], " \t")
	magic, _, hasArgs := strings.Cut(line, " ")
	isMagic := strings.HasPrefix(line, "%")
	if isMagic && !hasArgs {
		return []string{magic}
	}
	if lastName(code[:end]) != "" && !cell.PlaceAfter(code[:end]).InString {
		targets = append(targets, lastPrimary(code[:end]))
	}
	targets = append(targets, callees(code[:cursor])...)
	if before, closed := strings.CutSuffix(code[:cursor], ")"); closed {
		targets = append(targets, callees(before)...)
	}
	if isMagic {
		targets = append(targets, magic)
	}
	return targets
}
