package cell

import "strings"

// A Splitter cuts a file into cells of one statement each, as its lines come. Unlike at a prompt,
// a blank line does not end a class.
type Splitter struct {
	lines     []string
	scanner   scanner
	decorator bool // the last statement at the margin was one
}

// Add takes the next line, and returns the cells that are now known to be whole.
func (sp *Splitter) Add(line string) (cells []string) {
	if len(sp.lines) > 0 && hasPrompt(sp.lines[0]) { // a pasted session is read as a whole
		sp.lines = append(sp.lines, line)
		return nil
	}
	if len(sp.lines) > 0 && strings.HasPrefix(sp.lines[0], "%%") {
		if strings.TrimSpace(line) == "" {
			return []string{sp.Rest()}
		}
		sp.lines = append(sp.lines, line)
		return nil
	}
	begins := !sp.scanner.open() && !isBlank(line)
	if begins && len(sp.lines) > 0 && !sp.decorator && !clause().MatchString(line) {
		cells = append(cells, sp.Rest())
	}
	if len(sp.lines) == 0 && !begins {
		return cells
	}
	sp.lines = append(sp.lines, line)
	indent, statement := splitIndent(line)
	if begins && indent == "" {
		sp.decorator = line[0] == '@'
	}
	if !begins || strings.IndexAny(statement, "%!?") != 0 {
		sp.scanner.scan(line)
	}
	if !sp.scanner.open() && !mayGoOn().MatchString(sp.lines[0]) {
		cells = append(cells, sp.Rest())
	}
	return cells
}

var mayGoOn = pattern(`^(\s|@|%%|>>>|In \[|(if|for|while|try|with|def|class|async|match)\b)`)

// Rest returns the lines that no cell has taken yet.
func (sp *Splitter) Rest() string {
	rest := strings.Join(sp.lines, "\n")
	*sp = Splitter{}
	return rest
}
