package magics

import (
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"obtype/runtime/syntax"
)

// options are the switches that every view takes, before or after its argument.
type options struct {
	save string // a file for the SVG
	quiz bool
	all  bool // fold less
	list bool // %heap only
}

const optionPattern = `--(?:(save)(?:(?:=|\s+)("[^"]*"|'[^']*'|\S+))?|([a-z]{2,}))`

// parseOptions splits a view's line into options and the rest, dropping any comment.
func parseOptions(name, line string) (o options, rest string, err error) {
	rest = line
	if at := topLevel(line, '#'); len(at) > 0 {
		rest = line[:at[0]]
	}
	for rest = strings.TrimSpace(rest); strings.Contains(rest, "--"); rest = strings.TrimSpace(rest) {
		found := regexp.MustCompile(`^` + optionPattern + `(?:\s|$)`).FindStringSubmatch(rest)
		if found != nil {
			rest = rest[len(found[0]):]
		} else if found = regexp.MustCompile(`\s` + optionPattern + `$`).FindStringSubmatch(rest); found != nil {
			rest = rest[:len(rest)-len(found[0])]
		} else {
			break
		}
		switch option := found[1] + found[3]; {
		case option == "save":
			if o.save = strings.Trim(found[2], `"'`); !strings.EqualFold(filepath.Ext(o.save), ".svg") {
				return o, "", Usagef("--save takes the name of an SVG file, as in --save %s.svg.", name)
			}
		case option == "quiz":
			o.quiz = true
		case option == "all":
			o.all = true
		case option == "list" && name == "heap":
			o.list = true
		default:
			return o, "", Usagef("%%%s has no option --%s. It takes --quiz, --all and --save FILE.svg.", name, option)
		}
	}
	return o, rest, nil
}

// topLevel returns where mark stands in source, outside brackets and strings.
func topLevel(source string, mark byte) []int {
	var (
		places []int
		depth  int
		quote  byte
	)
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == mark && depth == 0:
			places = append(places, i)
		}
	}
	return places
}

// splitList splits expressions that have commas between them, or else spaces.
func splitList(source string) (parts []string) {
	breaks := topLevel(source, ',')
	if len(breaks) == 0 && parseExpression(source) == nil {
		breaks = topLevel(source, ' ')
	}
	start := 0
	for _, at := range append(breaks, len(source)) {
		if part := strings.TrimSpace(source[start:at]); part != "" {
			parts = append(parts, part)
		}
		start = at + 1
	}
	return parts
}

// splitName splits "EXPRESSION name". The name is empty if source is one expression.
func splitName(source string) (expression, name string) {
	at := strings.LastIndexFunc(source, unicode.IsSpace)
	if at < 0 || parseExpression(source) != nil {
		return source, ""
	}
	expression, name = strings.TrimSpace(source[:at]), strings.Trim(strings.TrimSpace(source[at:]), `"'`)
	if id, ok := parseExpression(name).(*syntax.Name); ok && parseExpression(expression) != nil {
		return expression, id.ID
	}
	return source, ""
}

// parseExpression returns the tree of source, or nil if it is not an expression.
func parseExpression(source string) syntax.Expr {
	tree, err := syntax.Parse(source, "<magic>", syntax.Eval, syntax.Options{})
	if err != nil {
		return nil
	}
	return tree.(*syntax.Expression).Body
}
